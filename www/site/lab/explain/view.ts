import { initialState, Task, TaskStatus } from "@lit/task";
import {
  CASE_NAMES,
  compareExplanations,
  type Counts,
  evaluate,
  type Evaluated,
  type Explainer,
  type ExplanationChange,
} from "consonance";
import {
  CASE_LABELS,
  explainCases,
  type ExplainedCase,
  formatCount,
  type Trained,
} from "consonance/elements";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { choice, menu, PageElement, problem } from "../../shell/view.js";
import { current } from "../pipeline.js";
import type { SourceName } from "../sources.js";
import { EXPLAINER_HINTS, EXPLAINER_LABELS } from "./explainers.js";
import { keptReasons } from "./reasons.js";
import { explainerScoreboard } from "./scoreboard.js";

type CaseName = keyof Counts;
type Step<Value> = Promise<Value | typeof initialState>;

const MOST_TELLING: CaseName[] = ["newlyWrong", "fixed", "stillWrong", "stillRight"];
const COMPARED_ROWS = 200;

/** Why the old model and its update answer as they do, and whether the explainers can be trusted. */
export class ExplainView extends PageElement {
  static override properties = {
    trained: { attribute: false },
    isTraining: { attribute: false },
    source: { attribute: false },
    file: { attribute: false },
    row: { state: true },
    method: { state: true },
    scores: { state: true },
  };

  /** Unset while the lab trains, or shows another view. */
  declare trained?: Trained;
  declare isTraining: boolean;
  declare source: SourceName;
  declare file?: File;
  /** Among the held-out rows. */
  declare row?: number;
  declare private method: Explainer;
  declare private scores: Evaluated[];
  #lastExperiment?: Trained[0];

  readonly #explained = new Task(this, {
    args: () => [this.trained, this.row, this.method] as const,
    // Not cancelled: it is short, and cancelling costs a new worker at each click.
    task: async ([trained, row, method]): Step<ExplainedCase | undefined> =>
      trained && row !== undefined
        ? (await explainCases(trained, [row], { method }))[0]
        : initialState,
  });

  readonly #change = new Task(this, {
    args: () => [this.trained, this.method] as const,
    task: async ([trained, method], { signal }): Step<ExplanationChange> => {
      if (!trained) return initialState;
      const [{ baseline, design }, { model }] = trained;
      const options = { method, background: baseline.split.new, seed: design.seed, signal };
      return compareExplanations(baseline.model, model, baseline.split.test, {
        ...options,
        rows: COMPARED_ROWS,
        workers: 1,
      });
    },
  });

  readonly #scoring = new Task(this, {
    args: () => [this.trained] as const,
    task: async ([trained], { signal }): Step<Evaluated[]> => {
      this.scores = [];
      if (!trained) return initialState;
      const [{ baseline, design }, { model }] = trained;
      const onProgress = ({ partial }: { partial: Evaluated[] }): void =>
        void (this.scores = partial);
      // One worker, so that a click on a case never waits for the scoreboard.
      return evaluate(model, baseline.split.test, {
        background: baseline.split.new,
        seed: design.seed,
        workers: 1,
        signal,
        onProgress,
      });
    },
  });

  constructor() {
    super();
    this.method = "shap";
    this.scores = [];
  }

  /** Opens on this held-out row of the experiment. */
  show(experiment: Trained[0], row: number): void {
    this.#lastExperiment = experiment;
    this.row = row;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const [experiment] = this.trained ?? [];
    if (!changed.has("trained") || !experiment || experiment === this.#lastExperiment) return;
    this.show(experiment, MOST_TELLING.flatMap((name) => this.#rowsOf(name).slice(0, 1))[0] ?? 0);
  }

  /** Those on which the two models differ most come first. */
  #rowsOf(name: CaseName): number[] {
    if (!this.trained) return [];
    const { cases, old, new: updated } = this.trained[1].scored;
    const [code, rows] = [CASE_NAMES.indexOf(name), [] as number[]];
    const gap = (row: number): number => Math.abs((updated[row] ?? 0) - (old[row] ?? 0));
    for (let row = 0; row < cases.length; row++) if (cases[row] === code) rows.push(row);
    return rows.sort((a, b) => gap(b) - gap(a));
  }

  protected override render(): TemplateResult {
    if (!this.trained) {
      return html`<p class="lede waiting" role="status">
        ${this.isTraining ? "Training…" : "No update is trained yet. Make one under “Retrain”."}
      </p>`;
    }
    const [change, explained] = [current(this.#change), this.#explained];
    const select = ({ detail }: CustomEvent<{ row: number }>): void => void (this.row = detail.row);
    return html`<div class="setup">
        ${choice("Explainer", EXPLAINER_LABELS, this.method, (method) => (this.method = method))}
        <p class="small hint">${EXPLAINER_HINTS[this.method]}</p>
      </div>
      <div class="figures">
        <figure>
          <figcaption><h2>Pick a case</h2></figcaption>
          <consonance-cases
            manual
            .scored=${this.trained[1].scored}
            .selected=${this.row}
            @case-select=${select}
          ></consonance-cases>
        </figure>
        <figure aria-busy=${explained.status === TaskStatus.PENDING}>
          ${this.#stepper(this.trained)}
          ${explained.status === TaskStatus.ERROR ? problem(explained.error) : html`<consonance-explanation manual .explained=${explained.value}></consonance-explanation>`}
        </figure>
      </div>
      <section class="reasons">
        <h2>Did the update keep its reasons?</h2>
        ${this.#change.status === TaskStatus.ERROR ? problem(this.#change.error) : change ? keptReasons(change) : html`<p class="lede">Comparing…</p>`}
      </section>
      <section aria-busy=${this.#scoring.status === TaskStatus.PENDING}>
        <h2>Which explainer helps?</h2>
        <p class="small">Each explainer is scored on the update’s answers to held-out cases.</p>
        ${this.#scoring.status === TaskStatus.ERROR ? problem(this.#scoringProblem()) : explainerScoreboard(this.scores)}
      </section>
      <lab-explanation-study
        .trained=${this.trained}
        .source=${this.source}
        .file=${this.file}
      ></lab-explanation-study>`;
  }

  #scoringProblem(): unknown {
    const error = this.#scoring.error as Error & { field?: string };
    return error.field === "rows.rowCount"
      ? "Scoring the explainers takes 50 held-out cases or more."
      : error;
  }

  #stepper([{ design, baseline }, { scored }]: Trained): TemplateResult | typeof nothing {
    const { row = 0 } = this;
    const name = CASE_NAMES[scored.cases[row] ?? 0] ?? "stillRight";
    const rows = this.#rowsOf(name);
    const at = rows.indexOf(row);
    const kinds = MOST_TELLING.filter((kind) => scored.counts[kind] > 0).map(
      (kind) => [kind, CASE_LABELS[kind]] as const,
    );
    const truth = scored.truth[row]
      ? design.positive
      : (baseline.model.label.negative ?? `not ${design.positive}`);
    return html`<figcaption>
        <h2>Row ${formatCount((scored.rows?.[row] ?? row) + 1)}</h2>
        <div class="stepper">
          ${menu("Kind of case", kinds, name, (kind) => (this.row = this.#rowsOf(kind)[0]), { hideLabel: true })}
          <button aria-label="Previous case" @click=${() => (this.row = rows.at(at - 1))}>←</button>
          <button aria-label="Next case" @click=${() => (this.row = rows[(at + 1) % rows.length])}>
            →
          </button>
        </div>
      </figcaption>
      <p class="small" role="status">
        <b class=${name === "newlyWrong" ? "newly-wrong" : ""}>${CASE_LABELS[name]}</b>,
        ${formatCount(at + 1)} of ${formatCount(rows.length)}. In truth ${design.label} is ${truth}.
      </p>`;
  }
}
