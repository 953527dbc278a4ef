import { simulate, type SimulatedArm } from "consonance";
import {
  type Cell,
  downloads,
  formatDollars,
  LiveFigure,
  scoreChart,
  scoreChartStyles,
  type ScoreLine,
  SHORT_STUDY,
  Width,
} from "consonance/elements";
import { css, html, nothing, type TemplateResult } from "lit";

const PLAYERS = 300;
const HEIGHT = 340;
const LINES: Partial<Record<string, Omit<ScoreLine, "scores">>> = {
  compatible: { name: "Compatible", color: "var(--fixed)" },
  same: { name: "Same place", color: "var(--fixed)", dashes: "5 6" },
  incompatible: { name: "Incompatible", color: "var(--newly-wrong)" },
  yours: { name: "You", color: "var(--ink)", strokeWidth: 3 },
};

const format = (cents: number): string => formatDollars(Math.round(cents));

const BEFORE = SHORT_STUDY.phases[0]?.rounds ?? 0;
const ROUNDS = BEFORE + (SHORT_STUDY.arms[0]?.phases[0]?.rounds ?? 0);

/** The reader's score, round by round, beside simulated players' under each kind of update. */
export class ScoresFigure extends LiveFigure {
  static override properties = { yours: { attribute: false }, arms: { state: true } };
  static override styles = [
    LiveFigure.styles,
    scoreChartStyles,
    css`
      svg .update-label {
        fill: var(--ink);
        font-weight: 600;
      }
    `,
  ];

  declare yours?: number[];
  declare private arms?: SimulatedArm[];
  readonly #width = new Width(this);

  protected async work(signal: AbortSignal): Promise<void> {
    this.arms = (
      await simulate(SHORT_STUDY, { players: PLAYERS, seed: 1, power: false, signal })
    ).arms;
  }

  protected draw(): TemplateResult | typeof nothing {
    const [width, { arms = [], yours = [] }] = [this.#width.value, this];
    if (!width) return nothing;
    const curves = [...arms, ...(yours.length ? [{ name: "yours", curve: yours }] : [])];
    const lines = curves.map(({ name, curve }): ScoreLine => ({
      name,
      ...LINES[name],
      scores: curve,
      label: "name",
    }));
    const { marks } = scoreChart({
      width,
      height: HEIGHT - 14,
      lines,
      // The axis has its full length before any line is known.
      sharesScalesWith: [{ name: "", scores: Array<number>(ROUNDS).fill(20) }],
      updateRounds: [BEFORE + 1],
      words: { round: "round", update: "Marvin is updated" },
      format,
    });
    const summary = lines.map(({ name, scores }) => `${name}: ${format(scores.at(-1) ?? 0)}`);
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
        ${marks}
        <text y=${HEIGHT - 3}>Coloured lines: ${PLAYERS} simulated players each.</text>
      </svg>
      ${downloads("scores", () => this.renderRoot.querySelector("svg"), rows)}`;
  }
}
