import { css, html, type TemplateResult } from "lit";
import { drawMarvin } from "./marvin.js";

export function loading(words: string): TemplateResult {
  return html`<div class="status loading" role="status">
    ${drawMarvin("watching")}
    <p>${words}</p>
  </div>`;
}

export function trouble(heading: string, error: unknown): TemplateResult {
  return html`<div class="status" role="alert">
    ${drawMarvin("sorry")}
    <strong>${heading}</strong>
    <p>${error instanceof Error ? error.message : String(error)}</p>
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
