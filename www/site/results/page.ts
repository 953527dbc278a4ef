import { initialState, Task, TaskStatus } from "@lit/task";
import {
  analyse,
  type Exclusions,
  type Measure,
  type Progress,
  readRecords,
  type Records,
  type Results,
  type SessionKind,
} from "consonance";
import { nextTask } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { PageElement, problem } from "../../forms/index.js";
import { type Collection, isOwn, sampleOf, withFiles } from "./collection.js";
import { contrasts } from "./contrasts.js";
import { droppedFiles } from "./dropped.js";
import { exclusions } from "./exclusions.js";
import { dropoutSection, findings } from "./findings.js";
import { gains } from "./gains.js";
import { intake, sources } from "./intake.js";
import { type EarlierList, PAY_ALL, type Payments } from "./payments.js";
import { people } from "./people.js";

export interface Choices {
  kind?: SessionKind;
  exclude: Exclusions;
  /** Unset, it is the usual one for the kind of study. */
  measure?: Measure;
}

const UNTOUCHED: Choices = { exclude: {} };

export class ResultsPage extends PageElement {
  static override properties = {
    collection: { state: true },
    choices: { state: true },
    payments: { state: true },
    idFilter: { state: true },
    error: { state: true },
    progress: { state: true },
  };

  declare collection: Collection;
  declare choices: Choices;
  declare payments: Payments;
  declare idFilter: string;
  declare private error?: unknown;
  declare private progress?: Progress;
  #changes = Promise.resolve();

  readonly #records = new Task(this, {
    args: () => [this.collection] as const,
    task: async ([{ study, files }], { signal }): Promise<Records | typeof initialState> => {
      if (!study || files.length === 0) return initialState;
      const onProgress = (progress: Progress): void => void (this.progress = progress);
      return readRecords(study, files, { signal, onProgress });
    },
  });

  readonly #analysis = new Task(this, {
    args: () =>
      [
        this.#records.status === TaskStatus.COMPLETE ? this.#records.value : undefined,
        this.choices,
      ] as const,
    task: async (
      [records, choices],
      { signal },
    ): Promise<[Records, Results] | typeof initialState> => {
      if (!records) return initialState;
      const results = await analyse(records, { ...choices, signal });
      // Receiving thousands of participants is work enough for one task.
      await nextTask();
      return [records, results];
    },
  });

  constructor() {
    super();
    this.collection = { files: [], sample: "updates-with-control" };
    this.choices = UNTOUCHED;
    this.payments = PAY_ALL;
    this.idFilter = "";
    this.change(() => sampleOf("updates-with-control"));
    // Nothing here is stored, and a pasted message may be the only copy of a record.
    addEventListener("beforeunload", (event) => {
      if (isOwn(this.collection) || this.querySelector("textarea")?.value) event.preventDefault();
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      const files = droppedFiles(event.dataTransfer);
      this.change(async (collection) => withFiles(collection, await files));
    });
  }

  /** Changes wait for each other, so that a second drop cannot undo the first. */
  change(next: (collection: Collection) => Promise<Collection>): void {
    this.#changes = this.#changes.then(async () => {
      try {
        const before = this.collection;
        this.collection = await next(before);
        [this.error, this.progress] = [undefined, undefined];
        if (this.collection.study !== before.study) this.choices = UNTOUCHED;
        // Not with the choices: adding the study again must not put anyone back on the list.
        if (before.sample || !isOwn(this.collection)) this.payments = PAY_ALL;
      } catch (error) {
        this.error = error;
      }
    });
  }

  choose(changes: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
  }

  protected override render(): TemplateResult {
    const [reading, analysis] = [this.#records, this.#analysis];
    const error =
      this.error ?? [reading, analysis].find(({ status }) => status === TaskStatus.ERROR)?.error;
    const [records, results] = analysis.value ?? [];
    const isCurrent = reading.status === TaskStatus.COMPLETE && records === reading.value;
    const isBusy = [reading, analysis].some(({ status }) => status === TaskStatus.PENDING);
    return html`
      ${sources(this)} ${error ? problem(error) : nothing}
      <div class="report" aria-busy=${isBusy}>
        ${isCurrent && records && results ? this.#report(records, results) : isBusy ? this.#waiting() : nothing}
      </div>
    `;
  }

  #waiting(): TemplateResult {
    const { done = 0, total = 1 } = this.progress ?? {};
    return html`<p class="waiting" role="status">
      Replaying the records…
      <progress aria-label="Files read" max=${total} value=${done}></progress>
    </p>`;
  }

  #report(records: Records, results: Results): TemplateResult {
    if (results.participants.length === 0) return intake(this, results);
    const { quiz, arms = [] } = this.collection.study ?? {};
    return html`
      ${intake(this, results)} ${exclusions(this, results)}
      ${guard([results], () => (quiz ? gains(results, arms) : findings(results, records.study)))}
      ${contrasts(this, results, Boolean(quiz))} ${quiz ? dropoutSection(results) : nothing}
      ${people(this, results)}
      <div class="panels take-away">
        <results-exports
          .records=${records}
          .kind=${results.kind}
          .exclude=${this.choices.exclude}
        ></results-exports>
        <results-bonuses
          .records=${records}
          .results=${results}
          .payments=${this.payments}
          .onEarlier=${(earlier: EarlierList[]) => (this.payments = { ...this.payments, earlier })}
        ></results-bonuses>
      </div>
    `;
  }
}
