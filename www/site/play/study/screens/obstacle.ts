import { html, nothing } from "lit";
import type { Obstacle } from "../arrival.js";
import { primary, saveButton, type Screen, wayOut } from "./parts.js";

const WORDS: Record<Obstacle["obstacle"], [title: string, advice: string]> = {
  "other-tab": [
    "This study is open in another tab",
    "Go on in that tab, or close it and you will go on here from the same place.",
  ],
  unavailable: [
    "The study could not be loaded",
    "Check your connection and try again. If this goes on, please tell the researcher.",
  ],
  broken: ["This study cannot be run", "The fault is not yours. Please tell the researcher:"],
  unsupported: [
    "This browser cannot run the study",
    "It needs WebAssembly, which is missing or switched off here. You can open the same link in a recent Chrome, Edge, Firefox or Safari.",
  ],
  "no-id": [
    "This link lacks your participant id",
    "Without it you could not be paid or credited. Please open the study again from the site that invited you.",
  ],
  "unknown-arm": [
    "This link is not right",
    "Part of it is missing or out of date. Please open the study again from your invitation, or tell the researcher.",
  ],
};

export function obstacle({ obstacle: name, detail, exit, record }: Obstacle): Screen {
  const [title, advice] = WORDS[name];
  const retry = html`<p class="actions">${primary("Try again", () => location.reload())}</p>`;
  return {
    name,
    title,
    body: html`<p>${advice}</p>
      ${detail ? html`<p class="notice">${detail}</p>` : nothing}
      ${name === "unavailable" ? retry : nothing}
      ${record ? html`<p class="actions">${saveButton(record)}</p>` : nothing}
      ${
        exit
          ? html`<p>If you cannot, leave the study with this code.</p>
              ${wayOut(exit)}`
          : nothing
      }`,
  };
}
