import { css, html, type TemplateResult } from "lit";
import { obstacleName } from "../../messages/errors.js";
import type { GameWords } from "./context.js";
import { drawMarvin } from "./marvin.js";

/** Marvin waits in silence until the study's language is known. */
export function loading(text?: string): TemplateResult {
  return html`<div class="status loading" role="status">
    ${drawMarvin("watching")}
    <p>${text}</p>
  </div>`;
}

export type FailureKey = "game.notStarted" | "game.stopped" | "reveal.failed";

export function trouble(words: GameWords, heading: FailureKey, error: unknown): TemplateResult {
  return html`<div class="status" role="alert">
    ${drawMarvin("sorry")}
    <strong>${words.lookUp(heading) ?? words.text("obstacle.unavailable.title")}</strong>
    <p>${words.detailOf(error) ?? words.text(`obstacle.${obstacleName(error)}.advice`)}</p>
  </div>`;
}

/** Also lays out any other screen on which Marvin stands above a few words. */
export const statusStyles = css`
  .status {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.6rem;
    min-height: 22rem;
    padding: 1.5rem 1rem;
    text-align: center;
  }
  .status .marvin {
    width: 7rem;
  }
  .status strong {
    font-family: var(--heading-font);
    font-size: 1.5rem;
    font-weight: 600;
    line-height: 1.2;
  }
  .status p {
    max-width: 32rem;
    margin: 0;
    color: var(--muted);
    overflow-wrap: anywhere;
  }
  .loading .marvin {
    opacity: 0.45;
  }
`;
