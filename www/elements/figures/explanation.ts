import { scaleLinear } from "d3-scale";
import { css, html, nothing, svg, type TemplateResult } from "lit";
import { formatCell, formatPercent, formatSigned } from "../../view/format.js";
import { CASE_LABELS, type CaseName } from "../../view/look.js";
import type { Explainer, Explanation } from "../../engine/index.js";
import { fitted, Width } from "../chart.js";
import { type Cell, downloads } from "../download.js";
import { DATA_INPUTS, DataFigure } from "../live/data-figure.js";
import { Experiment } from "../live/experiment.js";
import { tellingCases } from "./explained-case.js";

export interface ExplainedBy {
  /** The model's name. */
  title: string;
  explanation: Explanation;
}

/** One row, and what one or two models make of it. */
export interface ExplainedCase {
  cells: Record<string, Cell>;
  /** The positive class, in words. */
  positive: string;
  models: ExplainedBy[];
}

interface Line {
  label: string;
  weights: number[];
}

const MOST_LINES = 8;
const HEAD = 46;
const GAP = 14;
const NARROW = 440;
const FOOT = 22;
const CAPTION = 36;

const stepAt = (width: number): number => (width < NARROW ? 38 : 29);

/** Each column's weight in an old and a new model's output, side by side; or their anchors. */
export class ExplanationFigure extends DataFigure {
  static override properties = { explained: { attribute: false }, method: {}, case: {} };
  static override styles = [
    DataFigure.styles,
    css`
      .stepper {
        display: flex;
        align-items: center;
        justify-content: space-between;
        margin-bottom: 0.75rem;
        color: var(--muted);
        font-size: 0.85rem;
      }
      .stepper button {
        min-height: 2.25rem;
        padding: 0 0.7rem;
        color: var(--ink);
      }
      .bar {
        fill: var(--still-wrong);
      }
      .bar.last {
        fill: var(--ink);
      }
      .zero {
        stroke: var(--still-right);
      }
      svg .name {
        fill: var(--ink);
        font-size: 12.5px;
      }
      .anchors {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr));
        gap: 0.75rem 1.5rem;
        margin: 0;
        font-size: 0.92rem;
        overflow-wrap: anywhere;
      }
      dt {
        font-weight: 600;
      }
      dd {
        margin: 0;
      }
      small {
        color: var(--muted);
      }
    `,
  ];

  declare explained?: ExplainedCase;
  /** For a figure that finds its own cases: the explainer, and their kind. */
  declare method?: Explainer | null;
  declare case?: CaseName | null;
  protected override readonly inputs = [...DATA_INPUTS, "method", "case"];
  #cases: ExplainedCase[] = [];
  readonly #width = new Width(this);

  protected override get given(): unknown {
    return this.explained;
  }

  protected async work(signal: AbortSignal): Promise<void> {
    const experiment = await Experiment.start(...(await this.load(signal)), signal);
    const options = { method: this.method ?? "shap", signal };
    this.#cases = await tellingCases(
      [experiment, experiment.plain],
      this.case ?? "newlyWrong",
      options,
    );
    this.explained = this.#cases[0];
  }

  protected draw(): TemplateResult | typeof nothing {
    if (!this.isLive) return this.#case();
    const at = this.explained ? this.#cases.indexOf(this.explained) : -1;
    const next = (): void => {
      this.explained = this.#cases[(at + 1) % this.#cases.length];
      this.emit("case-change", this.explained);
    };
    const height = HEAD + (MOST_LINES + 2) * stepAt(this.#width.value) + FOOT + CAPTION;
    return html`<div class="stepper">
        <span role="status"
          >${CASE_LABELS[this.case ?? "newlyWrong"]}${at < 0 ? "" : `: case ${at + 1} of ${this.#cases.length}`}</span
        >
        <button @click=${next}>Next case →</button>
      </div>
      <div style="min-height: ${height}px">${this.#case()}</div>`;
  }

  #case(): TemplateResult | typeof nothing {
    const { explained } = this;
    if (!explained || !this.#width.value) return nothing;
    const { models, positive } = explained;
    if (models.some(({ explanation }) => explanation.anchor)) {
      const anchor = ({ title, explanation }: ExplainedBy): TemplateResult =>
        html`<div>
          <dt>${title}</dt>
          <dd><small>${chance(explanation, positive)}</small></dd>
          <dd>${explanation.anchor?.summary}</dd>
        </div>`;
      return html`<dl class="anchors">${models.map(anchor)}</dl>`;
    }
    const fidelities = models.flatMap(({ explanation }) => explanation.fidelity?.toFixed(2) ?? []);
    return html`${this.#bars(explained)}
      <div class="caption">
        <span>${fidelities.length ? `Fidelity (R²): ${fidelities.join(" and ")}.` : ""}</span>
        ${downloads(
          "explanation",
          () => this.renderRoot.querySelector("svg"),
          () => toRows(explained),
        )}
      </div>`;
  }

  #bars(explained: ExplainedCase): TemplateResult {
    const { models, positive } = explained;
    const [width, lines] = [this.#width.value, linesOf(explained)];
    // On a narrow screen each name takes a line above its bars.
    const [left, step] = [width < NARROW ? 0 : Math.min(220, 0.36 * width), stepAt(width)];
    const panel = (width - left + GAP) / models.length;
    const height = HEAD + lines.length * step + FOOT;
    const all = lines.flatMap(({ weights }) => weights);
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    const decimals = Math.min(6, Math.max(2, 1 - Math.floor(Math.log10(high - low || 1))));
    const x = scaleLinear([low, high > low ? high : low + 1], [0, panel - GAP - 8 * decimals - 26]);
    const middle = (at: number): number => HEAD + (at + 1) * step - (left ? step / 2 : 11);

    const drawModel = ({ title, explanation }: ExplainedBy, model: number): TemplateResult => svg`
      <g transform="translate(${left + model * panel})">
        <text class="strong" y="14">${fitted(title, panel)}</text>
        <text y="31">${fitted(chance(explanation, positive), panel)}</text>
        ${lines.map(({ weights }, at) => {
          const weight = weights[model] ?? 0;
          return svg`
            <line class="zero" x1=${x(0)} x2=${x(0)} y1=${middle(at) - (left ? step / 2 : 9)} y2=${middle(at) + (left ? step / 2 : 9)} />
            <rect class="bar ${model === models.length - 1 ? "last" : ""}" x=${x(Math.min(0, weight))} y=${middle(at) - 6} width=${Math.abs(x(weight) - x(0))} height="12" rx="1.5" />
            <text x=${x(Math.max(0, weight)) + 5} y=${middle(at) + 4}>${formatSigned(weight, decimals)}</text>`;
        })}
      </g>`;
    const summary = lines.map(
      ({ label, weights }) =>
        `${label}: ${weights.map((weight) => formatSigned(weight, decimals)).join(", then ")}`,
    );
    return html`<svg
      width=${width}
      height=${height}
      role="img"
      aria-label="Weights. ${summary.join(". ")}."
    >
      ${lines.map(({ label }, at) => svg`<text class="name" y=${middle(at) + (left ? 4 : -13)}>${fitted(label, left || width)}<title>${label}</title></text>`)}
      ${models.map(drawModel)}
      <text x=${left} y=${height - 4}>
        ${fitted(`Bars to the right push toward ${positive}.`, 1.15 * (width - left))}
      </text>
    </svg>`;
  }
}

const chance = ({ probability }: Explanation, positive: string): string =>
  `${formatPercent(probability, 0)} for ${positive}`;

const weightOf = ({ weights }: Explanation, name: string): number =>
  Object.hasOwn(weights, name) ? (weights[name] ?? 0) : 0;

const namesOf = (models: ExplainedBy[]): string[] => [
  ...new Set(models.flatMap(({ explanation }) => Object.keys(explanation.weights))),
];

/** The columns that weigh most in any of the models, and the sum of the rest. */
function linesOf({ cells, models }: ExplainedCase): Line[] {
  const size = ({ weights }: Line): number => Math.max(...weights.map(Math.abs));
  const lines = namesOf(models)
    .map((name) => ({
      label: `${name} = ${formatCell(cells[name] ?? "missing")}`,
      weights: models.map(({ explanation }) => weightOf(explanation, name)),
    }))
    .sort((a, b) => size(b) - size(a));
  if (lines.length <= MOST_LINES + 2) return lines;
  const rest = lines.slice(MOST_LINES);
  const weights = models.map((_, at) =>
    rest.reduce((sum, line) => sum + (line.weights[at] ?? 0), 0),
  );
  return [...lines.slice(0, MOST_LINES), { label: `${rest.length} other columns`, weights }];
}

function toRows({ cells, models }: ExplainedCase): Cell[][] {
  return [
    ["column", "value", ...models.map(({ title }) => title)],
    ...namesOf(models).map((name) => [
      name,
      cells[name] ?? null,
      ...models.map(({ explanation }) => weightOf(explanation, name)),
    ]),
  ];
}
