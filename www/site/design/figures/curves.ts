import type { Player, Simulation, StudyOutline } from "consonance";
import { axes, type Cell, formatDollars, type Scale } from "consonance/elements";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { css, svg, type TemplateResult } from "lit";
import { type Drawing, drawnPositions, fitted, PageFigure } from "../../../forms/figure.js";

const PLAYERS: Record<Player, string> = {
  learner: "Learners",
  optimal: "Optimal",
  "always-accept": "Always accept",
  "always-compute": "Always compute",
};

const NARROWEST_PANEL = 270;
const PANEL_HEIGHT = 256;
const MARGIN = { top: 42, right: 66, bottom: 34, left: 50 };
const KEY = { width: 136, height: 22 };

/** A panel for each arm, with the mean score of each kind of player round by round. */
export class CurvesFigure extends PageFigure {
  static override properties = { simulations: { attribute: false }, outline: { attribute: false } };
  static override styles = [
    PageFigure.styles,
    css`
      path {
        fill: none;
        stroke: var(--still-wrong);
        stroke-width: 1.25;
        stroke-linecap: round;
        stroke-linejoin: round;
      }
      .learner {
        stroke: var(--ink);
        stroke-width: 2.25;
      }
      .optimal {
        stroke-dasharray: 5 5;
      }
      .always-compute {
        stroke-dasharray: 0.5 4.5;
        stroke-width: 2;
      }
      .update {
        stroke: var(--still-right);
      }
    `,
  ];

  /** The learners come first. */
  declare simulations: Simulation[];
  declare outline: StudyOutline;
  protected readonly fileName = "scores";

  protected draw(width: number): Drawing {
    const arms = this.simulations[0]?.arms ?? [];
    const rows = Math.ceil(arms.length / Math.max(1, Math.floor(width / NARROWEST_PANEL)));
    const columns = Math.ceil(arms.length / rows);
    const panelWidth = Math.min(width / columns, 2 * NARROWEST_PANEL);
    const keysInRow = width < 4 * KEY.width ? 2 : 4;
    const top = (4 / keysInRow) * KEY.height + 8;

    const curves = this.simulations.flatMap(({ arms }) => arms.map(({ curve }) => curve));
    const ends = curves.flatMap((curve) => [Math.min(...curve), Math.max(...curve)]);
    const x = scaleLinear(
      [0, Math.max(...curves.map(({ length }) => length))],
      [MARGIN.left, panelWidth - MARGIN.right],
    );
    const y = scaleLinear(
      [Math.min(0, ...ends), Math.max(1, ...ends)],
      [PANEL_HEIGHT - MARGIN.bottom, MARGIN.top],
    );

    const key = ({ player }: Simulation, at: number): TemplateResult =>
      svg`<g transform="translate(${(at % keysInRow) * KEY.width} ${Math.floor(at / keysInRow) * KEY.height})">
        <path class=${player} d="M2 10h22" /><text x="30" y="14">${PLAYERS[player]}</text></g>`;
    const panels = arms.map(
      ({ name }, at) => svg`
        <g transform="translate(${(at % columns) * panelWidth} ${top + Math.floor(at / columns) * PANEL_HEIGHT})">
          <text class="strong" y="16">${fitted(name, panelWidth - 16)}</text>${this.#panel(at, x, y)}
        </g>`,
    );
    const finals = arms.map(
      ({ name, curve }) => `${name} ${formatDollars(Math.round(curve.at(-1) ?? 0))}`,
    );
    return {
      height: top + rows * PANEL_HEIGHT,
      summary: `Simulated mean score by round. Learners end at: ${finals.join(", ")}.`,
      marks: [this.simulations.map(key), panels],
    };
  }

  #panel(arm: number, x: Scale, y: Scale): TemplateResult {
    const [bottom = 0, top = 0] = y.range();
    const path = (curve: number[]): string =>
      line<number>(x, (round) => y(curve[round - 1] ?? 0))(drawnPositions(curve.length + 1)) ?? "";
    const curveOf = (simulation?: Simulation): number[] => simulation?.arms[arm]?.curve ?? [];
    const learnt = curveOf(this.simulations[0]);
    const final = learnt.at(-1) ?? 0;
    const update = (round: number, at: number): TemplateResult =>
      svg`<path class="update" d="M${x(round - 1)} ${top}V${bottom}" />
        <text x=${x(round - 1)} y=${top - 4} text-anchor="middle">${at ? "" : "update"}</text>`;
    return svg`
      ${axes(
        { scale: x, ticks: x.ticks(3).filter(Number.isInteger), format: String },
        { scale: y, ticks: y.ticks(4), format: formatDollars },
      )}
      <text x=${MARGIN.left - 12} y=${bottom + 19} text-anchor="end">round</text>
      ${this.outline.arms[arm]?.updateRounds.map(update)}
      ${this.simulations.toReversed().map((each) => svg`<path class=${each.player} d=${path(curveOf(each))} />`)}
      <text class="strong" x=${x(learnt.length) + 5} y=${y(final) + 4}>${formatDollars(Math.round(final))}</text>`;
  }

  protected rows(): Cell[][] {
    const rows = this.simulations.flatMap(({ player, arms }) =>
      arms.flatMap(({ name, curve }) => curve.map((score, at) => [player, name, at + 1, score])),
    );
    return [["simulated_player", "arm", "round", "mean_score_cents"], ...rows];
  }
}
