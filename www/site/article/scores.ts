import { simulate, type SimulatedArm } from "consonance";
import {
  axes,
  type Cell,
  downloads,
  formatDollars,
  LiveFigure,
  SHORT_STUDY,
  Width,
} from "consonance/elements";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { css, html, nothing, svg, type TemplateResult } from "lit";

const PLAYERS = 300;
const HEIGHT = 340;
const LABEL_GAP = 15;
const NAMES: Partial<Record<string, string>> = {
  compatible: "Compatible",
  same: "Same place",
  incompatible: "Incompatible",
  yours: "You",
};

const BEFORE = SHORT_STUDY.phases[0]?.rounds ?? 0;
const ROUNDS = BEFORE + (SHORT_STUDY.arms[0]?.phases[0]?.rounds ?? 0);

/** The reader's score, round by round, beside simulated players' under each kind of update. */
export class ScoresFigure extends LiveFigure {
  static override properties = { yours: { attribute: false }, arms: { state: true } };
  static override styles = [
    LiveFigure.styles,
    css`
      .curve {
        fill: none;
        stroke: var(--fixed);
        stroke-width: 2;
        stroke-linejoin: round;
      }
      .curve.same {
        stroke-dasharray: 5 4;
      }
      .curve.incompatible {
        stroke: var(--newly-wrong);
      }
      .curve.yours {
        stroke: var(--ink);
        stroke-width: 3;
      }
      svg .name {
        fill: var(--fixed);
        font-weight: 600;
      }
      svg .name.incompatible {
        fill: var(--newly-wrong);
      }
      svg .name.yours {
        fill: var(--ink);
      }
      .update {
        stroke: var(--still-wrong);
      }
    `,
  ];

  declare yours?: number[];
  declare private arms?: SimulatedArm[];
  readonly #width = new Width(this);

  protected async work(signal: AbortSignal): Promise<void> {
    this.arms = (await simulate(SHORT_STUDY, { players: PLAYERS, seed: 1, signal })).arms;
  }

  protected draw(): TemplateResult | typeof nothing {
    const [width, { arms = [], yours = [] }] = [this.#width.value, this];
    if (!width) return nothing;
    const curves = [...arms, ...(yours.length ? [{ name: "yours", curve: yours }] : [])];
    const all = curves.flatMap(({ curve }) => curve);
    const x = scaleLinear([0, ROUNDS], [48, width - 102]);
    const y = scaleLinear([Math.min(0, ...all), Math.max(20, ...all)], [HEIGHT - 44, 28]);
    let taken = -Infinity;
    const labels = curves
      .map(({ name, curve }) => ({ name, left: x(curve.length), top: y(curve.at(-1) ?? 0) }))
      .sort((a, b) => a.top - b.top)
      .map(({ name, left, top }) => {
        const own = left < x(ROUNDS) ? top : (taken = Math.max(top, taken + LABEL_GAP));
        return svg`<text class="name ${name}" x=${left + 7} y=${own + 4}>${NAMES[name]}</text>`;
      });
    const summary = curves.map(
      ({ name, curve }) => `${NAMES[name]}: ${formatDollars(Math.round(curve.at(-1) ?? 0))}`,
    );
    const rows = (): Cell[][] => [
      ["round", ...curves.map(({ name }) => (name === "yours" ? name : `simulated_${name}`))],
      ...Array.from({ length: ROUNDS }, (_, at) => [
        at + 1,
        ...curves.map(({ curve }) => curve[at] ?? null),
      ]),
    ];
    return html`<svg
        width=${width}
        height=${HEIGHT}
        role="img"
        aria-label="Score by round. ${summary.join(". ")}"
      >
        ${axes({ scale: x, ticks: x.ticks(width < 480 ? 4 : 7), format: String }, { scale: y, ticks: y.ticks(4), format: formatDollars })}
        <text x=${x(ROUNDS) + 16} y=${HEIGHT - 25}>round</text>
        <path class="update" d="M${x(BEFORE)} 20V${HEIGHT - 44}" />
        <text class="strong" x=${x(BEFORE)} y="13" text-anchor="middle">Marvin is updated</text>
        ${curves.map(({ name, curve }) => svg`<path class="curve ${name}" d=${line()([0, ...curve].map((score, round) => [x(round), y(score)])) ?? ""} />`)}
        ${labels}
        <text y=${HEIGHT - 3}>Coloured lines: ${PLAYERS} simulated players each.</text>
      </svg>
      ${downloads("scores", () => this.renderRoot.querySelector("svg"), rows)}`;
  }
}
