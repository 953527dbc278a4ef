import type { ArmResults, GameArmDetails } from "consonance";
import {
  type Cell,
  scoreChart,
  scoreChartStyles,
  scoreKey,
  type ScoreLine,
} from "consonance/elements";
import { css, svg } from "lit";
import { type Drawing, PageFigure } from "../../../forms/figure.js";
import { type Analysis, meanMoneyFormat, minorUnit } from "../../../forms/results/index.js";

// For arms with no update. Dashes tell the arms apart without colour.
const COLOURS = ["var(--still-wrong)", "var(--violet)", "var(--ink)", "var(--green)"];
const DASHES = ["1 5", "8 5", "none", "14 4 2 4"];

/** Each arm's mean score after each round, with its interval. */
export class Scores extends PageFigure {
  static override properties = { analysis: { attribute: false } };
  static override styles = [
    PageFigure.styles,
    scoreChartStyles,
    css`
      :host {
        --violet: light-dark(#7657c8, #b39df5);
        --green: light-dark(#4c7a1d, #9ccb6a);
      }
    `,
  ];

  declare analysis: Analysis<GameArmDetails>;
  protected readonly fileName = "score-by-round";

  /** As in the designer: orange for an update that brings new errors, and teal for any other. */
  #colour({ name }: ArmResults, at: number): string | undefined {
    const phases = this.analysis.outline.arms.find((arm) => arm.name === name)?.phases ?? [];
    const updates = phases.filter(({ update }) => update);
    if (updates.length === 0) return COLOURS[at % COLOURS.length];
    return updates.some(({ bringsNewErrors }) => bringsNewErrors)
      ? "var(--newly-wrong)"
      : "var(--fixed)";
  }

  protected draw(width: number): Drawing {
    const { results } = this.analysis;
    const money = meanMoneyFormat(results.money);
    const arms = results.arms.filter(({ curve }) => curve.length > 0);
    if (arms.length === 0)
      return {
        height: 24,
        summary: "No scores yet",
        marks: svg`<text y="16">Nobody has finished yet.</text>`,
      };
    // Labels sit at the ends of the lines if there is room, and in a key below if not.
    const hasKey = width < 620;
    const height = hasKey ? 310 : 420;
    const lines = arms.map((arm, at): ScoreLine => ({
      name: arm.name,
      scores: arm.curve.map(({ value }) => value ?? 0),
      band: arm.curve.map(({ value, low, high }) => [low ?? value ?? 0, high ?? value ?? 0]),
      color: this.#colour(arm, at),
      dashes: arms.length === 1 ? undefined : DASHES[at % DASHES.length],
      label: hasKey ? undefined : "both",
    }));
    const { marks } = scoreChart({
      width,
      height,
      lines,
      updateRounds: [...new Set(arms.flatMap(({ updateRounds }) => updateRounds))],
      words: { round: "round", update: "Marvin is updated" },
      format: money,
    });
    const key = scoreKey(hasKey ? lines : [], width, money);
    return {
      height: height + key.height,
      summary: `Mean score by round. At the end: ${lines.map(({ name, scores }) => `${name} ${money(scores.at(-1) ?? 0)}`).join(", ")}.`,
      marks: [marks, svg`<g transform="translate(0 ${height})">${key.marks}</g>`],
    };
  }

  protected async rows(): Promise<Cell[][]> {
    const { arms, money } = await this.analysis.uncut();
    const rows = arms.flatMap(({ name, curve }) =>
      curve.map(({ count, value, low, high }, at) => [name, at + 1, count, value, low, high]),
    );
    return [
      ["arm", "round", "count", `mean_score_${minorUnit(money).suffix}`, "low", "high"],
      ...rows,
    ];
  }
}
