import { html, svg, type SVGTemplateResult, type TemplateResult, unsafeCSS } from "lit";
import { type CaseName, GLYPH_STYLES, GLYPHS } from "../view/look.js";

export { CASE_LABELS, type CaseName, GLYPHS } from "../view/look.js";

export const caseOf = (wasWrong: boolean, isWrong: boolean): CaseName =>
  isWrong ? (wasWrong ? "stillWrong" : "newlyWrong") : wasWrong ? "fixed" : "stillRight";

export const mark = (name: CaseName, x: number, y: number, radius = 4): SVGTemplateResult =>
  svg`<path class="mark ${name}" style="--radius: ${radius}" d="M${x} ${y}${GLYPHS[name](radius)}" />`;

/** A mark that sits in a line of text. */
export const glyph = (name: CaseName): TemplateResult =>
  html`<svg class="glyph" viewBox="-6 -6 12 12" aria-hidden="true">${mark(name, 0, 0)}</svg>`;

export const glyphStyles = unsafeCSS(GLYPH_STYLES);
