import type { Player, Simulation, StudyOutline } from "consonance";
import {
  type Cell,
  formatMoney,
  scoreChart,
  scoreChartStyles,
  scoreKey,
  type ScoreLine,
} from "consonance/elements";
import { svg, type TemplateResult } from "lit";
import { columnUnit } from "../../../forms/amounts.js";
import { type Drawing, fitted, PageFigure } from "../../../forms/figure.js";

const PLAYERS: Record<Player, Omit<ScoreLine, "scores">> = {
  learner: { name: "Learners", color: "var(--ink)", label: "score" },
  optimal: { name: "Optimal", dashes: "5 5" },
  "always-accept": { name: "Always accept" },
  "always-compute": { name: "Always compute", dashes: "0.5 4.5", strokeWidth: 2 },
};

const MIN_PANEL_WIDTH = 270;
const PANEL_HEIGHT = 256;
const PANEL_GAP = 12;
const TITLE_HEIGHT = 22;

/** A panel for each arm, with the mean score of each kind of player round by round. */
export class CurvesFigure extends PageFigure {
  static override properties = { simulations: { attribute: false }, outline: { attribute: false } };
  static override styles = [PageFigure.styles, scoreChartStyles];

  /** The learners come first. */
  declare simulations: Simulation[];
  declare outline: StudyOutline;
  protected readonly fileName = "scores";

  protected draw(width: number): Drawing {
    const arms = this.simulations[0]?.arms ?? [];
    const rows = Math.ceil(arms.length / Math.max(1, Math.floor(width / MIN_PANEL_WIDTH)));
    const columns = Math.ceil(arms.length / rows);
    const panelWidth = Math.min(width / columns, 2 * MIN_PANEL_WIDTH);
    const format = (score: number): string => formatMoney(Math.round(score), this.outline.money);
    const lines = arms.map((_, at) =>
      this.simulations.map(({ player, arms }) => ({
        ...PLAYERS[player],
        scores: arms[at]?.curve ?? [],
      })),
    );
    const key = scoreKey(lines[0] ?? [], width);
    const top = key.height + 8;

    const panel = ({ name }: { name: string }, at: number): TemplateResult => {
      const { marks } = scoreChart({
        width: panelWidth - PANEL_GAP,
        height: PANEL_HEIGHT - TITLE_HEIGHT,
        // The learners are drawn last, and so on top.
        lines: [...(lines[at] ?? [])].reverse(),
        sharesScalesWith: lines.flat(),
        updateRounds: this.outline.arms[at]?.updateRounds ?? [],
        words: { round: "round", update: "update" },
        format,
      });
      return svg`<g transform="translate(${(at % columns) * panelWidth} ${top + Math.floor(at / columns) * PANEL_HEIGHT})">
        <text class="strong" y="16">${fitted(name, panelWidth - 16)}</text>
        <g transform="translate(0 ${TITLE_HEIGHT})">${marks}</g>
      </g>`;
    };
    const finals = arms.map(({ name, curve }) => `${name} ${format(curve.at(-1) ?? 0)}`);
    return {
      height: top + rows * PANEL_HEIGHT,
      summary: `Simulated mean score by round. Learners end at: ${finals.join(", ")}.`,
      marks: [key.marks, arms.map(panel)],
    };
  }

  protected rows(): Cell[][] {
    const rows = this.simulations.flatMap(({ player, arms }) =>
      arms.flatMap(({ name, curve }) => curve.map((score, at) => [player, name, at + 1, score])),
    );
    return [
      ["simulated_player", "arm", "round", `mean_score_${columnUnit(this.outline.money)}`],
      ...rows,
    ];
  }
}
