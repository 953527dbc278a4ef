import { html, nothing } from "lit";
import type { Obstacle } from "../arrival.js";
import { primary, saveButton, type Screen, wayOut } from "./parts.js";

export function obstacle({ obstacle: name, words, detail, exit, record }: Obstacle): Screen {
  const retry = primary(words.text("obstacle.retry"), () => location.reload());
  return {
    name,
    title: words.text(`obstacle.${name}.title`),
    body: html`<p>${words.text(`obstacle.${name}.advice`)}</p>
      ${detail ? html`<p class="notice">${detail}</p>` : nothing}
      ${name === "unavailable" ? html`<p class="actions">${retry}</p>` : nothing}
      ${record ? html`<p class="actions">${saveButton(words.text("handIn.save"), record)}</p>` : nothing}
      ${
        exit
          ? html`<p>${words.text("obstacle.leave")}</p>
              ${wayOut(words, exit)}`
          : nothing
      }`,
  };
}
