import { css } from "lit";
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

export const glyphStyles = css`
  .glyph {
    fill: none;
    stroke-linecap: round;
    stroke-width: calc(var(--radius) * 0.55px);
  }
  .glyph.stillRight {
    stroke: var(--still-right);
    stroke-width: calc(var(--radius) * 1.25px);
  }
  .glyph.fixed {
    stroke: var(--fixed);
  }
  .glyph.newlyWrong {
    stroke: var(--newly-wrong);
  }
  .glyph.stillWrong {
    stroke: var(--still-wrong);
    stroke-width: calc(var(--radius) * 0.33px);
  }
`;
