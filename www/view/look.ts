// The one visual language as plain data, for the elements and for the report, which has no DOM.
import type { Counts } from "../engine/index.js";

export type CaseName = keyof Counts;

export const CASE_LABELS: Record<CaseName, string> = {
  stillRight: "Still right",
  fixed: "Fixed",
  newlyWrong: "Newly wrong",
  stillWrong: "Still wrong",
};

const circle = (r: number): string =>
  `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Each case has its own shape, so colour is never the only cue. Paths start at the centre. */
export const GLYPHS: Record<CaseName, (radius: number) => string> = {
  stillRight: () => "h0",
  fixed: (r) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`,
  newlyWrong: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  stillWrong: (r) => circle(r * 0.75),
};

/** A page sets `--consonance-*`; the short names are for use inside. */
export const PALETTE = /* css */ `:host, :root {
  --paper: var(--consonance-paper, light-dark(#fbfaf7, #16171a));
  --surface: var(--consonance-surface, light-dark(#ffffff, #1f2125));
  --ink: var(--consonance-ink, light-dark(#1d1f24, #ecebe7));
  --muted: var(--consonance-muted, light-dark(#5d616b, #a4a7ae));
  --rule: var(--consonance-rule, light-dark(#e2dfd8, #34373d));
  --still-right: var(--consonance-still-right, light-dark(#c5c8cd, #4b4f57));
  --fixed: var(--consonance-fixed, light-dark(#1f6f8b, #62b6d4));
  --still-wrong: var(--consonance-still-wrong, light-dark(#6b707a, #9599a2));
  --newly-wrong: var(--consonance-newly-wrong, light-dark(#cc3d0a, #ff8552));
  --heading-font: var(--consonance-heading-font, inherit);
}`;

export const GLYPH_STYLES = /* css */ `
  svg.glyph { display: inline-block; width: 0.85em; vertical-align: -0.05em; }
  .mark { fill: none; stroke-linecap: round; stroke-width: calc(var(--radius) * 0.55px); }
  .mark.stillRight { stroke: var(--still-right); stroke-width: calc(var(--radius) * 1.25px); }
  .mark.fixed { stroke: var(--fixed); }
  .mark.newlyWrong { stroke: var(--newly-wrong); }
  .mark.stillWrong { stroke: var(--still-wrong); stroke-width: calc(var(--radius) * 0.33px); }`;
