import { css, html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { Counts } from "../engine/index.js";

export type CaseName = keyof Counts;

export const CASE_LABELS: Record<CaseName, string> = {
  stillRight: "Still right",
  fixed: "Fixed",
  newlyWrong: "Newly wrong",
  stillWrong: "Still wrong",
};

export const caseOf = (wasWrong: boolean, isWrong: boolean): CaseName =>
  isWrong ? (wasWrong ? "stillWrong" : "newlyWrong") : wasWrong ? "fixed" : "stillRight";

const circle = (r: number): string =>
  `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Each case has its own shape, so colour is never the only cue. Paths start at the centre. */
export const GLYPHS: Record<CaseName, (radius: number) => string> = {
  stillRight: () => "h0",
  fixed: (r) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`,
  newlyWrong: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  stillWrong: (r) => circle(r * 0.75),
};

export const mark = (name: CaseName, x: number, y: number, radius = 4): SVGTemplateResult =>
  svg`<path class="mark ${name}" style="--radius: ${radius}" d="M${x} ${y}${GLYPHS[name](radius)}" />`;

/** A mark that sits in a line of text. */
export const glyph = (name: CaseName): TemplateResult =>
  html`<svg class="glyph" viewBox="-6 -6 12 12" aria-hidden="true">${mark(name, 0, 0)}</svg>`;

export const glyphStyles = css`
  svg.glyph {
    display: inline-block;
    width: 0.85em;
    vertical-align: -0.05em;
  }
  .mark {
    fill: none;
    stroke-linecap: round;
    stroke-width: calc(var(--radius) * 0.55px);
  }
  .mark.stillRight {
    stroke: var(--still-right);
    stroke-width: calc(var(--radius) * 1.25px);
  }
  .mark.fixed {
    stroke: var(--fixed);
  }
  .mark.newlyWrong {
    stroke: var(--newly-wrong);
  }
  .mark.stillWrong {
    stroke: var(--still-wrong);
    stroke-width: calc(var(--radius) * 0.33px);
  }
`;
