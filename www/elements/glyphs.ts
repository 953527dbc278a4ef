import { html, svg, type SVGTemplateResult, type TemplateResult, unsafeCSS } from "lit";
import { type CaseName, GLYPH_STYLES, GLYPHS } from "../view/look.js";

export { CASE_LABELS, type CaseName, GLYPHS } from "../view/look.js";

/** The rarer and more telling kinds lie on top. */
export const DRAWING_ORDER: CaseName[] = ["stillRight", "stillWrong", "fixed", "newlyWrong"];

export const caseOf = (wasWrong: boolean, isWrong: boolean): CaseName =>
  isWrong ? (wasWrong ? "stillWrong" : "newlyWrong") : wasWrong ? "fixed" : "stillRight";

/** Marks of one kind as one path, since thousands of elements are slow to draw and to save. */
export function marks(name: CaseName, places: [number, number][], radius = 4): SVGTemplateResult {
  const shape = GLYPHS[name](radius);
  const path = places.map(([x, y]) => `M${x} ${y}${shape}`).join("");
  return svg`<path class="mark ${name}" style="--radius: ${radius}" d=${path} />`;
}

export const mark = (name: CaseName, x: number, y: number, radius = 4): SVGTemplateResult =>
  marks(name, [[x, y]], radius);

/** A mark that sits in a line of text. */
export const glyph = (name: CaseName): TemplateResult =>
  html`<svg class="glyph" viewBox="-6 -6 12 12" aria-hidden="true">${mark(name, 0, 0)}</svg>`;

export const glyphStyles = unsafeCSS(GLYPH_STYLES);
