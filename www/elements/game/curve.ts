import { scaleLinear } from "d3-scale";
import { css, html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { CurvePoint, Replay } from "../../engine/index.js";
import { axes } from "../chart.js";
import type { Cell } from "../download.js";
import { type CaseName, DRAWING_ORDER, mark, marks } from "../glyphs.js";
import { dollars } from "./words.js";

const LABEL_GAP = 30;

const caseAt = ({ adviceWasRight, newlyWrong, fixed }: CurvePoint): CaseName =>
  adviceWasRight ? (fixed ? "fixed" : "stillRight") : newlyWrong ? "newlyWrong" : "stillWrong";

export function curveRows({ curve, updateRounds }: Replay): Cell[][] {
  const columns = [
    "round",
    "action",
    "inside",
    "adviceWasRight",
    "fixed",
    "newlyWrong",
    "reward",
    "score",
    "bestScore",
  ] as const;
  const row = (point: CurvePoint): Cell[] => columns.map((name) => point[name]);
  return [
    [...columns, "update"],
    ...curve.map((point) => [...row(point), updateRounds.includes(point.round)]),
  ];
}

/** Inside the figure, so that it travels with a download. */
function legend(hasUpdate: boolean, left: number, y: number): SVGTemplateResult[] {
  const entries: [CaseName, string, number][] = [
    ["stillRight", "right", 0],
    ["stillWrong", "wrong", 52],
    ["fixed", "fixed", 114],
    ["newlyWrong", "newly wrong", 168],
  ];
  return entries.slice(0, hasUpdate ? 4 : 2).map(
    ([kind, name, x]) => svg`${mark(kind, left + x + 4, y - 4)}
      <text x=${left + x + 14} y=${y}>${name}</text>`,
  );
}

/** The player's score beside the best policy's, above a strip of what Marvin did in each round. */
export function drawCurve(replay: Replay, width: number, isOracle: boolean): TemplateResult {
  const { curve, updateRounds, score, bestScore } = replay;
  const isNarrow = width < 480;
  const totals = curve.flatMap((point) => [point.score, point.bestScore]);
  // A long game's totals and rounds take more digits.
  const more = totals.some((total) => Math.abs(total) >= 1000) || curve.length >= 1000 ? 12 : 0;
  const [left, right] = [52 + more, width - more - (isNarrow ? 54 : 72)];
  const [top, bottom] = [30, isNarrow ? 220 : 270];
  const x = scaleLinear([0, Math.max(curve.length, 1)], [left, right]);
  const y = scaleLinear([Math.min(0, ...totals), Math.max(1, ...totals)], [bottom, top]).nice(5);
  const line = (total: "score" | "bestScore", points = curve, start = `${x(0)} ${y(0)}`): string =>
    `M${start}${points.map((point) => `L${x(point.round)} ${y(point[total])}`).join("")}`;
  const step = (point: CurvePoint): string =>
    line("score", [point], `${x(point.round - 1)} ${y(point.score - point.reward)}`);

  // The two end labels move apart when the scores are close.
  const push = Math.max(0, LABEL_GAP - Math.abs(y(score) - y(bestScore))) / 2;
  const lift = score > bestScore ? -push : push;
  const label = (kind: string, name: string, total: number, shift: number): SVGTemplateResult =>
    svg`<text class=${kind} x=${right + 9} y=${y(total) + shift - 3}>${name}</text>
      <text class=${kind} x=${right + 9} y=${y(total) + shift + 11}>${dollars(total)}</text>`;

  const strip = bottom + 42;
  const markScale = Math.min(1, Math.max(0.55, (x(1) - x(0)) / 10));
  const placesOf = (kind: CaseName): [number, number][] =>
    curve.filter((point) => caseAt(point) === kind).map(({ round }) => [x(round - 0.5), strip]);
  const summary = `Score by round. You ended at ${dollars(score)}, and ${isOracle ? "an oracle" : "the best play"} at ${dollars(bestScore)}.`;
  return html`<svg
    class="curve"
    width=${width}
    height=${strip + 40}
    role="img"
    aria-label=${summary}
  >
    ${axes(
      { scale: x, ticks: x.ticks(isNarrow ? 4 : 8).filter(Number.isInteger), format: String },
      { scale: y, ticks: y.ticks(5), format: dollars },
    )}
    <text x=${right + 16 + more / 2} y=${bottom + 19}>round</text>
    ${updateRounds.map(
      (round, at) => svg`
        <path class="update" d="M${x(round - 1)} ${top - 10}V${bottom}M${x(round - 1)} ${strip - 10}v20" />
        ${at === 0 ? svg`<text class="strong" x=${x(round - 1)} y=${top - 16} text-anchor="middle">Marvin is updated</text>` : null}`,
    )}
    <path class="best" d=${line("bestScore")} />
    <path class="yours" d=${line("score")} />
    ${curve
      .filter((point) => point.newlyWrong)
      .map((point) => svg`<path class="yours fall" d=${step(point)} />`)}
    ${label("", isOracle ? "Oracle" : isNarrow ? "Best" : "Best play", bestScore, -lift)}
    ${label("strong", "You", score, lift)}
    <text x=${left - 8} y=${strip + 4} text-anchor="end">Marvin</text>
    ${DRAWING_ORDER.map((kind) => marks(kind, placesOf(kind), 4 * markScale))}
    ${legend(updateRounds.length > 0, left - more, strip + 30)}
  </svg>`;
}

export const curveStyles = css`
  .curve :is(.best, .yours, .update) {
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .curve .update {
    stroke: var(--muted);
  }
  .curve .best {
    stroke: var(--still-wrong);
    stroke-width: 1.5;
    stroke-dasharray: 3 5;
  }
  .curve .yours {
    stroke: var(--ink);
    stroke-width: 2.2;
  }
  .curve .fall {
    stroke: var(--newly-wrong);
    stroke-width: 4;
  }
  .curve text.strong {
    fill: var(--ink);
    font-weight: 600;
  }
`;
