import { scaleLinear } from "d3-scale";
import { css, nothing, svg, type SVGTemplateResult } from "lit";
import { axes, fitted, type Scale, textWidth } from "./chart.js";

export interface LineStyle {
  /** Any CSS colour. Without one the line is a reference: thin and grey, with a quiet label. */
  color?: string;
  strokeWidth?: number;
  /** As in SVG's `stroke-dasharray`. Dashes tell lines apart without colour. */
  dashes?: string;
}

export interface ScoreLine extends LineStyle {
  name: string;
  /** The total after each round. Every line starts at 0. */
  scores: number[];
  /** An interval for each score. */
  band?: (readonly [low: number, high: number])[];
  /** What is written at the line's end. "stacked" is "both" on two rows. */
  label?: "name" | "score" | "both" | "stacked";
}

export interface ScoreChartOptions {
  width: number;
  /** Down to the foot of the axis's labels. */
  height: number;
  lines: ScoreLine[];
  /** The first round after each update, counted from 1. */
  updateRounds: number[];
  words: { round: string; update: string };
  format: (score: number) => string;
  /** Lines of other charts that share these scales, so that the charts can be compared. */
  sharesScalesWith?: ScoreLine[];
}

export interface ScoreChart {
  /** To be put in an `<svg>`. */
  marks: SVGTemplateResult;
  /** From rounds played and from scores to pixels, for marks of the caller's own. */
  x: Scale;
  y: Scale;
}

const MARGIN = { top: 26, bottom: 30 };
const ROW_HEIGHT = 15;
const LABEL_OFFSET = 8;
/** How much wider a label is than plain text. */
const BOLD = 1.2;
/** Long names are cut, so that labels take no more than this share of the width. */
const MAX_LABEL_SHARE = 0.33;
/** A running total is smooth, so more points than this do not change its picture. */
const MAX_POINTS = 250;
const KEY_ROW_HEIGHT = 20;
const KEY_SAMPLE_WIDTH = 34;

const finalScore = ({ scores }: ScoreLine): number => scores.at(-1) ?? 0;

/** Running totals by round, with a rule at each update. It holds no words or units of its own. */
export function scoreChart(options: ScoreChartOptions): ScoreChart {
  const { width, height, lines, updateRounds, words, format } = options;
  const scaled = [...lines, ...(options.sharesScalesWith ?? [])];
  const bottom = height - MARGIN.bottom;
  const y = scaleLinear(extent(scaled), [bottom, MARGIN.top]);
  // Scores are in a currency's smallest unit, so a tick between two would be labelled wrongly.
  const yTicks = y.ticks(Math.max(4, height / 70)).filter(Number.isInteger);

  const rowsOf = (line: ScoreLine): Label => labelOf(line, format, width * MAX_LABEL_SHARE);
  const left = 14 + Math.max(...[...yTicks.map(format), words.round].map(textWidth));
  const labelWidths = scaled.flatMap(rowsOf).map((row) => textWidth(row.join(" ")) * BOLD);
  const right = width - Math.max(16, LABEL_OFFSET + Math.max(0, ...labelWidths));
  const x = scaleLinear(
    [0, Math.max(1, ...scaled.map(({ scores }) => scores.length))],
    [left, right],
  );
  const xTicks = x.ticks(Math.min(8, Math.max(3, (right - left) / 70))).filter(Number.isInteger);

  const labels = lines.map(rowsOf);
  const tops = spreadOut(
    lines.map((line, at) => {
      const size = (labels[at]?.length ?? 0) * ROW_HEIGHT;
      return { top: y(finalScore(line)) - size / 2, size };
    }),
    bottom + ROW_HEIGHT / 2,
  );
  const series = (line: ScoreLine, at: number): SVGTemplateResult =>
    styled(
      line,
      svg`${pathsOf(line, x, y)}
        ${labels[at]?.map((row, down) => labelRow(row, x(line.scores.length) + LABEL_OFFSET, (tops[at] ?? 0) + 12 + down * ROW_HEIGHT))}`,
    );

  const [firstUpdate] = updateRounds;
  const half = textWidth(words.update) / 2;
  // The axes run left to right in every language, and the text's anchors must not flip.
  const marks = svg`<g class="score-chart" direction="ltr">
    ${axes({ scale: x, ticks: xTicks, format: String }, { scale: y, ticks: yTicks, format })}
    <text x=${left - 14} y=${bottom + 19} text-anchor="end">${words.round}</text>
    ${updateRounds.map((round) => svg`<path class="update" d="M${x(round - 1)} 20V${bottom}" />`)}
    ${firstUpdate === undefined ? nothing : svg`<text class="update-label" x=${Math.max(half, Math.min(x(firstUpdate - 1), width - half))} y="13" text-anchor="middle">${words.update}</text>`}
    ${lines.map(series)}
  </g>`;
  return { marks, x, y };
}

/** A sample of each line beside its name, in as many columns as fit. With `format`, its score too. */
export function scoreKey(
  lines: ScoreLine[],
  width: number,
  format?: ScoreChartOptions["format"],
): { marks: SVGTemplateResult; height: number } {
  const room = width - KEY_SAMPLE_WIDTH;
  const rows = lines.flatMap((line) =>
    labelOf({ ...line, label: format ? "both" : "name" }, format ?? String, room / BOLD),
  );
  const columnWidth =
    KEY_SAMPLE_WIDTH + 10 + Math.max(...rows.map((row) => textWidth(row.join(" "))));
  const columns = Math.max(1, Math.floor(width / columnWidth));
  const entry = (line: ScoreLine, at: number): SVGTemplateResult => {
    const [left, top] = [(at % columns) * columnWidth, Math.floor(at / columns) * KEY_ROW_HEIGHT];
    return styled(
      line,
      svg`<path class="line" d="M${left + 2} ${top + 10}h26" />
        ${labelRow(rows[at] ?? [], left + KEY_SAMPLE_WIDTH, top + 14)}`,
    );
  };
  return {
    marks: svg`<g class="score-chart" direction="ltr">${lines.map(entry)}</g>`,
    height: Math.ceil(lines.length / columns) * KEY_ROW_HEIGHT,
  };
}

/** Always holds 0, and is never empty. */
function extent(lines: ScoreLine[]): [number, number] {
  let [least, most] = [0, 1];
  for (const value of lines.flatMap(({ scores, band = [] }) => [scores, band.flat()]).flat()) {
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return [least, most];
}

/** Rows of text. A row's first part is in the line's colour. */
type Label = string[][];

function labelOf(line: ScoreLine, format: ScoreChartOptions["format"], room: number): Label {
  const score = format(finalScore(line));
  switch (line.label) {
    case undefined:
      return [];
    case "name":
      return [[fitted(line.name, room)]];
    case "score":
      return [[score]];
    case "both":
      return [[fitted(line.name, room - textWidth(` ${score}`)), score]];
    case "stacked":
      return [[fitted(line.name, room)], [score]];
  }
}

const labelRow = ([first, second]: string[], x: number, y: number): SVGTemplateResult =>
  svg`<text x=${x} y=${y}><tspan class="name">${first}</tspan> ${second}</text>`;

function styled({ color, strokeWidth, dashes }: LineStyle, marks: unknown): SVGTemplateResult {
  return svg`<g class=${color ? "series" : "series reference"} style="color: ${color ?? "var(--still-wrong)"}"
    stroke-width=${strokeWidth ?? (color ? 2.25 : 1.4)} stroke-dasharray=${dashes ?? nothing}>${marks}</g>`;
}

function pathsOf({ scores, band }: ScoreLine, x: Scale, y: Scale): SVGTemplateResult {
  const count = Math.min(scores.length + 1, MAX_POINTS);
  const rounds = Array.from(
    { length: count },
    (_, at) => at && Math.round((at * scores.length) / (count - 1)),
  );
  const points = (value: (index: number) => number | undefined): string[] =>
    rounds.map((round) => `${x(round).toFixed(1)},${y(value(round - 1) ?? 0).toFixed(1)}`);
  const outline = band && [
    ...points((at) => band[at]?.[0]),
    ...points((at) => band[at]?.[1]).reverse(),
  ];
  return svg`${outline ? svg`<path class="band" d="M${outline.join("L")}Z" />` : nothing}
    <path class="line" d="M${points((at) => scores[at]).join("L")}" />`;
}

/** Moves labels apart until none overlaps the next, and none lies below the `bottom`. */
function spreadOut(labels: { top: number; size: number }[], bottom: number): number[] {
  const tops: number[] = [];
  let free = 0;
  let needed = labels.reduce((sum, { size }) => sum + size, 0);
  for (const [at, { top, size }] of [...labels.entries()].sort((a, b) => a[1].top - b[1].top)) {
    if (size === 0) continue;
    tops[at] = Math.max(Math.min(top, bottom - needed), free);
    free = tops[at] + size;
    needed -= size;
  }
  return tops;
}

export const scoreChartStyles = css`
  .score-chart .line {
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .score-chart .band {
    fill: currentColor;
    opacity: 0.13;
  }
  .score-chart .update {
    stroke: var(--still-wrong);
  }
  .score-chart .series:not(.reference) .name {
    fill: currentColor;
    font-size: 13px;
    font-weight: 600;
  }
`;
