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
  METHOD_LABELS,
  type Trained,
  Turns,
  type Update,
} from "consonance/elements";
import { html, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { choice, menu, PageElement, problem } from "../../../forms/index.js";
import { current } from "../pipeline.js";
import { MODEL_LABELS } from "../settings.js";
import { type SourceName, SOURCE_LABELS } from "../sources.js";
import { EXPLAINER_HINTS, EXPLAINER_LABELS } from "./explainers.js";
import { firstOf, placeOf } from "./order.js";
import { keptReasons } from "./reasons.js";
import { explainerScoreboard } from "./scoreboard.js";

type CaseName = keyof Counts;
type Step<Value> = Promise<Value | typeof initialState>;

const MOST_TELLING: CaseName[] = ["newlyWrong", "fixed", "stillWrong", "stillRight"];
const COMPARED_ROWS = 200;

const SCORING_LIMITS = new Map<string | undefined, string>([
  ["rows.rowCount", "Scoring the explainers takes 50 held-out cases or more."],
  ["columns.length", "Scoring the explainers takes 200 columns or fewer."],
]);

const kindsIn = ({ scored }: Update): CaseName[] =>
  MOST_TELLING.filter((kind) => scored.counts[kind] > 0);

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
  readonly #turns = new Turns();
  /** Finished scoreboards, so that a visit to another view does not throw one away. */
  readonly #scoreboards = new WeakMap<Update, Evaluated[]>();

  readonly #explained = new Task(this, {
    args: () => [this.trained, this.row, this.method] as const,
    task: async ([trained, row, method], { signal }): Step<ExplainedCase | undefined> =>
      trained && row !== undefined
        ? (await this.#turns.take(signal, () => explainCases(trained, [row], { method })))[0]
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
      const [{ baseline, design }, update] = trained;
      const finished = this.#scoreboards.get(update);
      if (finished) return (this.scores = finished);
      const onProgress = ({ partial }: { partial: Evaluated[] }): void =>
        void (this.scores = partial);
      // One worker, so that a click on a case never waits for the scoreboard.
      const scores = await evaluate(update.model, baseline.split.test, {
        background: baseline.split.new,
        seed: design.seed,
        workers: 1,
        signal,
        onProgress,
      });
      this.#scoreboards.set(update, scores);
      return scores;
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
    const [experiment, update] = this.trained ?? [];
    if (!changed.has("trained") || !experiment || !update) return;
    if (experiment === this.#lastExperiment) return;
    const [kind] = kindsIn(update);
    this.show(experiment, (kind && firstOf(update.scored, kind)) ?? 0);
  }

  protected override render(): TemplateResult {
    if (!this.trained) {
      return html`<p class="lede waiting" role="status">
        ${this.isTraining ? "Training…" : "No update is trained yet. Make one under “Retrain”."}
      </p>`;
    }
    const [change, explained] = [current(this.#change), this.#explained];
    const select = ({ detail }: CustomEvent<{ row: number }>): void => void (this.row = detail.row);
    return html`${this.#subject(this.trained)}
      <div class="setup">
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
        ${this.#scoring.status === TaskStatus.ERROR ? this.#scoringProblem() : explainerScoreboard(this.scores)}
      </section>
      <lab-explanation-study
        .trained=${this.trained}
        .source=${this.source}
        .file=${this.file}
      ></lab-explanation-study>`;
  }

  #subject([{ design }, { remedy }]: Trained): TemplateResult {
    const data = this.source === "own" ? this.file?.name : SOURCE_LABELS[this.source];
    const how = remedy ? `${METHOD_LABELS[remedy.method]}, λ = ${remedy.lambda}` : "plain";
    return html`<p class="small subject">
      Data: <b>${data}</b>. Old model: <b>${MODEL_LABELS[design.old.kind]}</b>. Update:
      <b>${MODEL_LABELS[design.kind]}</b> (${how}). Change them under “Retrain”.
    </p>`;
  }

  /** A table that is too small or too wide to be scored is nobody's mistake, and so no alert. */
  #scoringProblem(): TemplateResult {
    const error = this.#scoring.error as Error & { field?: string };
    const limit = SCORING_LIMITS.get(error.field);
    return limit ? html`<p class="notice" role="status">${limit}</p>` : problem(error);
  }

  #stepper([{ design, baseline }, update]: Trained): TemplateResult {
    const [{ row = 0 }, { scored }] = [this, update];
    const name = CASE_NAMES[scored.cases[row] ?? 0] ?? "stillRight";
    const kinds = kindsIn(update).map((kind) => [kind, CASE_LABELS[kind]] as const);
    const step = (direction: 1 | -1): void => {
      this.row = firstOf(scored, name, direction, row) ?? firstOf(scored, name, direction);
    };
    const truth = scored.truth[row]
      ? design.positive
      : (baseline.model.label.negative ?? `not ${design.positive}`);
    return html`<figcaption>
        <h2>Row ${formatCount((scored.rows?.[row] ?? row) + 1)}</h2>
        <div class="stepper">
          ${menu("Kind of case", kinds, name, (kind) => (this.row = firstOf(scored, kind)), { hideLabel: true })}
          <button aria-label="Previous case" @click=${() => step(-1)}>←</button>
          <button aria-label="Next case" @click=${() => step(1)}>→</button>
        </div>
      </figcaption>
      <p class="small" role="status">
        <b class=${name === "newlyWrong" ? "newly-wrong" : ""}>${CASE_LABELS[name]}</b>,
        ${guard([scored, row], () => formatCount(placeOf(scored, row) + 1))} of
        ${formatCount(scored.counts[name])}. In truth ${design.label} is ${truth}.
      </p>`;
  }
}
