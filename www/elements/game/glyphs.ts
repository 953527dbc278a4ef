import { css, html, svg, type SVGTemplateResult, type TemplateResult } from "lit";

export type Case = "still-right" | "fixed" | "still-wrong" | "newly-wrong";

export const caseOf = (wasWrong: boolean, isWrong: boolean): Case =>
  isWrong ? (wasWrong ? "still-wrong" : "newly-wrong") : wasWrong ? "fixed" : "still-right";

const MARKS = {
  "still-right": svg`<circle r="2" />`,
  fixed: svg`<path d="M-4.5 0h9M0-4.5v9" />`,
  "still-wrong": svg`<circle r="3.6" />`,
  "newly-wrong": svg`<path d="M-3.8-3.8l7.6 7.6m0-7.6l-7.6 7.6" />`,
};

export const mark = (kind: Case, x: number, y: number, scale = 1): SVGTemplateResult =>
  svg`<g class="mark ${kind}" transform="translate(${x} ${y}) scale(${scale})">${MARKS[kind]}</g>`;

/** A mark that sits in a line of text. */
export const glyph = (kind: Case): TemplateResult =>
  html`<svg class="glyph" viewBox="-6 -6 12 12" aria-hidden="true">${mark(kind, 0, 0)}</svg>`;

export const glyphStyles = css`
  svg.glyph {
    display: inline-block;
    width: 0.85em;
    vertical-align: -0.05em;
  }
  .mark {
    fill: none;
    stroke-width: 2;
    stroke-linecap: round;
  }
  .mark.still-right {
    fill: var(--still-right);
  }
  .mark.fixed {
    stroke: var(--fixed);
  }
  .mark.still-wrong {
    stroke: var(--still-wrong);
    stroke-width: 1.5;
  }
  .mark.newly-wrong {
    stroke: var(--newly-wrong);
  }
`;
