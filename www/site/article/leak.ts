import { type Estimate, evaluate, type Evaluated, type Gain } from "consonance";
import {
  type Cell,
  DataFigure,
  downloads,
  Experiment,
  formatSigned,
  Width,
} from "consonance/elements";
import { scaleLinear } from "d3-scale";
import { css, html, nothing, svg, type TemplateResult } from "lit";

const STEP = 44;
const TOP = 8;

const TESTS: Record<string, (scores: Evaluated) => Gain> = {
  "The published test": ({ forward }) => forward.appended,
  "The leak-free test": ({ leakFree }) => leakFree,
};
const ARMS = { gain: "Real explanations", cheat: "The cheat", shuffled: "Another case’s" } as const;

const armsOf = (gain?: Gain): [string, Estimate | undefined][] =>
  Object.entries(ARMS).map(([arm, name]) => [name, gain?.[arm as keyof typeof ARMS]]);

/** What a stand-in for a person gains from real explanations and from two fakes, in two tests. */
export class LeakFigure extends DataFigure {
  static override properties = { test: { state: true }, scores: { state: true } };
  static override styles = [
    DataFigure.styles,
    css`
      .tests {
        display: flex;
        gap: 0.4rem;
        margin-bottom: 1rem;
        font-size: 0.85rem;
      }
      .tests button {
        min-height: 2.25rem;
        padding: 0 0.7rem;
      }
      .reach {
        stroke: var(--ink);
        stroke-width: 1.5;
      }
      .dot {
        fill: var(--ink);
      }
      .fake .dot {
        fill: var(--surface);
        stroke: var(--ink);
        stroke-width: 1.5;
      }
      .zero {
        stroke: var(--still-wrong);
      }
      svg .name {
        fill: var(--ink);
        font-size: 13px;
      }
    `,
  ];

  declare private test: string;
  declare private scores?: Evaluated;
  readonly #width = new Width(this);

  constructor() {
    super();
    this.test = Object.keys(TESTS)[0] ?? "";
  }

  protected async work(signal: AbortSignal): Promise<void> {
    const { baseline, plain, design } = await Experiment.start(
      ...(await this.load(signal)),
      signal,
    );
    const options = { background: baseline.split.new, seed: design.seed, signal };
    [this.scores] = await evaluate(plain.model, baseline.split.test, {
      ...options,
      methods: ["shap"],
    });
  }

  protected draw(): TemplateResult | typeof nothing {
    const [width, { scores, test }] = [this.#width.value, this];
    if (!width) return nothing;
    const everyArm = Object.entries(TESTS).flatMap(([name, of]) =>
      armsOf(scores && of(scores)).map((arm) => [name, ...arm] as const),
    );
    const reach = Math.max(
      0.05,
      ...everyArm.flatMap(([, , arm]) => [Math.abs(arm?.low ?? 0), Math.abs(arm?.high ?? 0)]),
    );
    const x = scaleLinear([-100 * reach, 100 * reach], [width < 480 ? 112 : 150, width - 14]);
    const bottom = TOP + 3 * STEP;
    const arms = armsOf(scores && TESTS[test]?.(scores));
    const points = (share?: number | null): number => 100 * (share ?? 0);
    const arm = ([name, figure]: (typeof arms)[number], at: number): TemplateResult => svg`
      <g class=${at ? "fake" : ""} transform="translate(0 ${TOP + (at + 0.6) * STEP})">
        <text class="name" y="4">${name}</text>
        ${
          figure &&
          svg`<path class="reach" d="M${x(points(figure.low))} 0H${x(points(figure.high))}" /><circle class="dot" cx=${x(points(figure.value))} r="5" />
          <text class="strong" x=${x(points(figure.value))} y="-10" text-anchor="middle">${formatSigned(points(figure.value), 1)}</text>`
        }
      </g>`;
    const summary = arms.map(
      ([name, figure]) => `${name}: ${formatSigned(points(figure?.value), 1)}`,
    );
    const rows = (): Cell[][] => [
      ["test", "explanations", "gain", "low", "high"],
      ...everyArm.map(([test, name, arm]) => [
        test,
        name,
        arm?.value ?? null,
        arm?.low ?? null,
        arm?.high ?? null,
      ]),
    ];
    const choose = (name: string): TemplateResult =>
      html`<button
        class=${name === test ? "primary" : ""}
        aria-pressed=${name === test}
        @click=${() => (this.test = name)}
      >
        ${name}
      </button>`;
    return html`<div class="tests">${Object.keys(TESTS).map(choose)}</div>
      <svg
        width=${width}
        height=${bottom + 42}
        role="img"
        aria-label="${test}. ${scores ? summary.join(". ") : "Running."}"
      >
        ${x.ticks(5).map((tick) => svg`<path class=${tick ? "grid" : "zero"} d="M${x(tick)} ${TOP}V${bottom}" /><text x=${x(tick)} y=${bottom + 16} text-anchor="middle">${formatSigned(tick)}</text>`)}
        ${arms.map(arm)}
        <text x=${x(0)} y=${bottom + 36} text-anchor="middle">
          ${scores ? "Points of accuracy gained" : "Running the tests…"}
        </text>
      </svg>
      ${downloads("gains", () => this.renderRoot.querySelector("svg"), rows)}`;
  }
}
