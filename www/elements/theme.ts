import { css, type CSSResult, unsafeCSS } from "lit";
import { PALETTE } from "../view/look.js";

/** A background whose right edge says that there is more, until the end scrolls over it. */
export const scrollShadow = (ground: CSSResult): CSSResult => css`
  linear-gradient(to left, ${ground} 50%, transparent) right / 2.5rem 100% no-repeat local,
  linear-gradient(to left, var(--still-right), transparent) right / 0.8rem 100% no-repeat ${ground}
`;

/** What every element starts from. Only what is newly wrong gets the accent. */
export const theme = css`
  ${unsafeCSS(PALETTE)}
  :host {
    display: block;
    color: var(--ink);
    font-variant-numeric: tabular-nums;
  }
  :host([hidden]) {
    display: none;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--fixed);
    outline-offset: 2px;
  }
  button {
    min-height: 2.75rem;
    padding: 0 1.1rem;
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
    background: var(--surface);
    color: inherit;
    font: inherit;
    font-weight: 550;
    cursor: pointer;
  }
  button:hover {
    border-color: var(--muted);
  }
  button.primary {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
  .downloads {
    display: flex;
    justify-content: end;
    gap: 0.25rem;
  }
  .downloads button {
    min-height: 2rem;
    padding: 0 0.5rem;
    border-color: transparent;
    background: none;
    color: var(--muted);
    font-size: 0.78rem;
  }
  .downloads button:hover {
    border-color: var(--rule);
    color: var(--ink);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
