import { Task } from "@lit/task";
import type { ArmResults } from "consonance";
import { axes, type Cell, type Scale } from "consonance/elements";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { css, svg, type TemplateResult } from "lit";
import { bringsNewErrors, survey } from "../../shell/survey.js";
import { type Drawing, fitted, PageFigure } from "../../shell/figure.js";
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
    task: ([study]) => survey(study),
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
      .map((arm) => ({ ...arm, curve: arm.curve.map((point) => shown(point)) }));
    if (arms.length === 0)
      return {
        height: 24,
        summary: "No scores yet",
        marks: svg`<text y="16">Nobody has finished yet.</text>`,
      };
    // Labels sit at the ends of the lines if there is room, and in a key below if not.
    const hasKey = width < 620;
    const bottom = hasKey ? 280 : 390;
    const ends = arms.map(({ curve }) =>
      curve.flatMap(({ value, low, high }) => [low ?? value ?? 0, high ?? value ?? 0]),
    );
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
    const heights = spreadOut(finals.map(y));
    const updates = [...new Set(arms.flatMap(({ updateRounds }) => updateRounds))];

    const series = (arm: ArmResults, at: number): TemplateResult => {
      const dashes = arms.length === 1 ? "none" : DASHES[at % DASHES.length];
      const [left, top] = hasKey
        ? [34, bottom + 48 + at * KEY_HEIGHT]
        : [x(arm.curve.length) + 10, (heights[at] ?? 0) + 4];
      return svg`<g class="arm" style="color: ${this.#colour(arm, at)}" stroke-dasharray=${dashes}>
        ${curveOf(arm, x, y)}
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

function curveOf({ curve }: ArmResults, x: Scale, y: Scale): TemplateResult {
  const points = [{ value: 0, low: 0, high: 0 }, ...curve];
  type Point = (typeof points)[number];
  const across = (_: Point, round: number): number => x(round);
  const band = area<Point>(
    across,
    ({ value, low }) => y(low ?? value ?? 0),
    ({ value, high }) => y(high ?? value ?? 0),
  );
  const mean = line<Point>(across, ({ value }) => y(value ?? 0));
  return svg`<path class="band" d=${band(points) ?? ""} /><path class="mean" d=${mean(points) ?? ""} />`;
}

/** Moves labels down until none overlaps the one above it. */
function spreadOut(heights: number[]): number[] {
  const spread = [...heights];
  let above = -Infinity;
  for (const [at, height] of [...heights.entries()].sort((a, b) => a[1] - b[1])) {
    spread[at] = above = Math.max(height, above + LABEL_GAP);
  }
  return spread;
}
