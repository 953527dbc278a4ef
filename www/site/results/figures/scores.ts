import { Task } from "@lit/task";
import type { ArmResults } from "consonance";
import { axes, type Cell, type Scale } from "consonance/elements";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { css, svg, type TemplateResult } from "lit";
import { bringsNewErrors, survey } from "../../shell/survey.js";
import { type Drawing, drawnPositions, fitted, PageFigure } from "../../../forms/figure.js";
import { shown } from "../shown.js";
import { money } from "../words.js";

// For arms with no update. Dashes tell the arms apart without colour.
const COLOURS = [
  "var(--still-wrong)",
  "light-dark(#7657c8, #b39df5)",
  "var(--ink)",
  "light-dark(#4c7a1d, #9ccb6a)",
];
const DASHES = ["1 5", "8 5", "none", "14 4 2 4"];
const LABEL_GAP = 17;
const KEY_HEIGHT = 20;

/** Each arm's mean score after each round, with its interval. */
export class Scores extends PageFigure {
  static override properties = { arms: { attribute: false }, study: { attribute: false } };
  static override styles = [
    PageFigure.styles,
    css`
      .mean {
        fill: none;
        stroke: currentColor;
        stroke-width: 2.25;
        stroke-linecap: round;
        stroke-linejoin: round;
      }
      .band {
        fill: currentColor;
        opacity: 0.13;
      }
      .update {
        stroke: var(--still-wrong);
      }
      svg .arm .strong {
        fill: currentColor;
      }
    `,
  ];

  declare arms: ArmResults[];
  /** As JSON. */
  declare study: string;
  protected readonly fileName = "score-by-round";

  readonly #survey = new Task(this, {
    args: () => [this.study] as const,
    task: ([study], { signal }) => survey(study, signal),
  });

  /** As in the designer: orange for an update that brings new errors, and teal for any other. */
  #colour({ name }: ArmResults, at: number): string | undefined {
    const phases = this.#survey.value?.arms.find((arm) => arm.name === name)?.phases ?? [];
    const updates = phases.filter(({ update }) => update);
    if (updates.length === 0) return COLOURS[at % COLOURS.length];
    return updates.some(bringsNewErrors) ? "var(--newly-wrong)" : "var(--fixed)";
  }

  protected draw(width: number): Drawing {
    const arms = this.arms
      .filter(({ curve }) => curve.length > 0)
      .map((arm) => ({ ...arm, points: pointsOf(arm) }));
    if (arms.length === 0)
      return {
        height: 24,
        summary: "No scores yet",
        marks: svg`<text y="16">Nobody has finished yet.</text>`,
      };
    // Labels sit at the ends of the lines if there is room, and in a key below if not.
    const hasKey = width < 620;
    const bottom = hasKey ? 280 : 390;
    const ends = arms.map(({ points }) => points.flatMap(({ low, high }) => [low, high]));
    const x = scaleLinear(
      [0, Math.max(...arms.map(({ curve }) => curve.length))],
      [50, width - (hasKey ? 14 : 210)],
    );
    const y = scaleLinear(
      [
        Math.min(0, ...ends.map((own) => Math.min(...own))),
        Math.max(1, ...ends.map((own) => Math.max(...own))),
      ],
      [bottom, 26],
    );
    const finals = arms.map(({ curve }) => curve.at(-1)?.value ?? 0);
    const heights = spreadOut(finals.map(y), bottom);
    const updates = [...new Set(arms.flatMap(({ updateRounds }) => updateRounds))];

    const series = (arm: (typeof arms)[number], at: number): TemplateResult => {
      const dashes = arms.length === 1 ? "none" : DASHES[at % DASHES.length];
      const [left, top] = hasKey
        ? [34, bottom + 48 + at * KEY_HEIGHT]
        : [x(arm.curve.length) + 10, (heights[at] ?? 0) + 4];
      return svg`<g class="arm" style="color: ${this.#colour(arm, at)}" stroke-dasharray=${dashes}>
        ${curveOf(arm.points, x, y)}
        ${hasKey ? svg`<path class="mean" d="M2 ${top - 4}h26" />` : null}
        <text x=${left} y=${top}><tspan class="strong">${fitted(arm.name, width - left - 50)}</tspan> ${money(finals[at] ?? 0)}</text>
      </g>`;
    };
    return {
      height: bottom + 30 + (hasKey ? 8 + arms.length * KEY_HEIGHT : 0),
      summary: `Mean score by round. At the end: ${arms.map(({ name }, at) => `${name} ${money(finals[at] ?? 0)}`).join(", ")}.`,
      marks: [
        axes(
          { scale: x, ticks: x.ticks(hasKey ? 4 : 8).filter(Number.isInteger), format: String },
          { scale: y, ticks: y.ticks(6).filter(Number.isInteger), format: money },
        ),
        svg`<text x="0" y=${bottom + 19}>round</text>`,
        updates.map(
          (round, at) => svg`<path class="update" d="M${x(round - 1)} 20V${bottom}" />
            <text x=${x(round - 1)} y="13" text-anchor="middle">${at ? "" : "Marvin is updated"}</text>`,
        ),
        arms.map(series),
      ],
    };
  }

  protected rows(): Cell[][] {
    const rows = this.arms.flatMap(({ name, curve }) =>
      curve.map(({ count, value, low, high }, at) => [name, at + 1, count, value, low, high]),
    );
    return [["arm", "round", "count", "mean_score_cents", "low", "high"], ...rows];
  }
}

type Point = Record<"round" | "value" | "low" | "high", number>;

/** From round 0, in which everyone has nothing. */
const pointsOf = ({ curve }: ArmResults): Point[] =>
  drawnPositions(curve.length + 1).map((round) => {
    const estimate = curve[round - 1];
    const { value, low, high } = estimate ? shown(estimate) : {};
    return { round, value: value ?? 0, low: low ?? value ?? 0, high: high ?? value ?? 0 };
  });

function curveOf(points: Point[], x: Scale, y: Scale): TemplateResult {
  const across = ({ round }: Point): number => x(round);
  const band = area<Point>(
    across,
    ({ low }) => y(low),
    ({ high }) => y(high),
  );
  const mean = line<Point>(across, ({ value }) => y(value));
  return svg`<path class="band" d=${band(points) ?? ""} /><path class="mean" d=${mean(points) ?? ""} />`;
}

/** Moves labels apart until none overlaps the next, and none lies below the `bottom`. */
function spreadOut(heights: number[], bottom: number): number[] {
  const spread = [...heights];
  let above = -Infinity;
  let room = heights.length * LABEL_GAP;
  for (const [at, height] of [...heights.entries()].sort((a, b) => a[1] - b[1])) {
    room -= LABEL_GAP;
    spread[at] = above = Math.max(Math.min(height, bottom - room), above + LABEL_GAP);
  }
  return spread;
}
