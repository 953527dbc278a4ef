import { TaskStatus } from "@lit/task";
import { type Audit, auditReport, type Goal } from "consonance";
import { saveFile, type Trained } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import {
  choice,
  filesButton,
  inThePagesWords,
  PageElement,
  problem,
  valueOf,
} from "../../shell/view.js";
import { current } from "../pipeline.js";
import { type SourceName, SOURCE_LABELS } from "../sources.js";
import { filePanel, oldestFirst, whichIsOld } from "./file-panel.js";
import { goalFields, repairDownload, USUAL_GOAL } from "./repair-panel.js";
import { AuditSteps, type FileChoices, type Subject } from "./steps.js";

const ORIGINS = { trained: "The update trained here", files: "Your prediction files" };
const ROWS_IN_REPORT = 200;

const FIELD_NAMES = {
  id: "Join by",
  byRowOrder: "Join by",
  truth: "Truth",
  old: "Old predictions",
  new: "New predictions",
  positive: "Scores are for",
  "thresholds.old": "Old threshold",
  "thresholds.new": "New threshold",
  trusted: "Rule",
  method: "Method",
};

/** Audits and repairs the lab's own update, or one that comes as files of predictions. */
export class Auditor extends PageElement {
  static override properties = {
    trained: { attribute: false },
    isTraining: { attribute: false },
    source: { attribute: false },
    origin: { state: true },
    files: { state: true },
    choices: { state: true },
    columnFilter: { state: true },
    trusted: { state: true },
    goal: { state: true },
    listsRows: { state: true },
    refusal: { state: true },
    unordered: { state: true },
  };

  declare trained?: Trained;
  declare isTraining: boolean;
  declare source: SourceName;
  declare origin: keyof typeof ORIGINS;
  declare files: File[];
  declare choices: FileChoices;
  declare columnFilter: string;
  declare trusted: string;
  declare goal: Goal;
  declare private listsRows: boolean;
  declare private refusal?: string;
  /** Two files whose names do not say which is the old one. */
  declare private unordered?: File[];
  readonly #steps = new AuditSteps(this);

  constructor() {
    super();
    this.files = [];
    this.choices = {};
    this.columnFilter = "";
    this.goal = USUAL_GOAL;
    this.showTrained();
  }

  get subject(): { files: File[] } | { trained: Trained } | undefined {
    if (this.origin === "files") return { files: this.files };
    return this.trained && { trained: this.trained };
  }

  showTrained(): void {
    this.#show("trained");
  }

  /** A file that holds only one model's predictions waits for the other's. */
  add(files: File[]): void {
    const { guess } = current(this.#steps.joined) ?? {};
    const isWaiting =
      this.files.length === 1 && guess && !(guess.old && guess.new) && !current(this.#steps.audit);
    this.#show("files");
    if (files.length > 2) {
      this.refusal = `That is ${files.length} files. Give one with both models’ predictions, or one for each model.`;
      return;
    }
    const isPartner = isWaiting && files.length === 1 && files[0]?.name !== this.files[0]?.name;
    const given = isPartner ? [...this.files, ...files] : files;
    this.files = oldestFirst(given) ?? [];
    this.unordered = this.files.length ? undefined : given;
    this.choices = {};
    this.columnFilter = "";
  }

  #show(origin: keyof typeof ORIGINS): void {
    this.origin = origin;
    this.trusted = "";
    this.refusal = undefined;
    if (origin === "files" && this.goal.method === "gate")
      this.goal = { ...this.goal, method: "margin" };
  }

  protected override render(): TemplateResult {
    const { tables, joined, subject, audit } = this.#steps;
    const steps = [tables, joined, subject, audit];
    const error = steps.find(({ status }) => status === TaskStatus.ERROR)?.error;
    const isBusy =
      steps.some(({ status }) => status === TaskStatus.PENDING) ||
      (this.origin === "trained" && this.isTraining);
    const audited = isBusy ? undefined : current(audit);
    return html`
      <div class="setup">
        ${choice("Predictions", ORIGINS, this.origin, (origin) => this.#show(origin))}
      </div>
      ${this.refusal ? problem(this.refusal) : nothing}
      ${this.origin === "trained" ? this.#aboutTrained() : this.files.length ? filePanel(this, this.#steps, !!error) : this.#invitation()}
      ${error ? problem(inThePagesWords(error, FIELD_NAMES)) : nothing}
      ${error && this.files.length === 1 ? html`<p class="small">If the other model’s predictions are in a second file, drop that one too.</p>` : nothing}
      <div class="audited" aria-busy=${isBusy}>
        ${isBusy ? html`<p class="lede working" role="status">Auditing…</p>` : nothing}
        ${audited ? this.#findings(audited) : nothing}
      </div>
    `;
  }

  #aboutTrained(): TemplateResult {
    const about = this.trained
      ? html`The update from “Retrain”, on its held-out
        ${this.source === "own" ? "" : SOURCE_LABELS[this.source].toLowerCase()} rows.`
      : this.isTraining
        ? nothing
        : "No update is trained yet. Make one under “Retrain”.";
    return html`<p class="small data">
      ${about} To audit your own, drop its prediction files anywhere on this page.
    </p>`;
  }

  #invitation(): TemplateResult {
    if (this.unordered) return whichIsOld(this.unordered, (files) => (this.files = files));
    return html`<div class="invitation">
      <p>
        Drop one CSV with the truth and both models’ labels or scores, or one file for each model
        with a column of ids. Other columns show where the new errors gather. Nothing leaves your
        browser.
      </p>
      <pre aria-label="An example">
id,truth,old_score,new_score,age
17,1,0.81,0.44,78
18,0,0.62,0.20,45</pre>
      <div class="actions">
        ${filesButton("Choose one or two files", (files) => this.add(files))}
      </div>
    </div>`;
  }

  #findings(audited: [Subject, Audit]): TemplateResult {
    const { withRule, repair, curves, noise } = this.#steps;
    const [subject] = audited;
    const shown = current(withRule) ?? audited[1];
    const [outcome, sweep] = [current(repair), current(curves)];
    const { repaired } = outcome ?? {};
    const marked = repaired && {
      label: outcome?.lambda ? "Repaired" : "As it is",
      compatibility: repaired.compatibility,
      ...repaired.new,
    };
    const hasScores = shown.thresholds.new !== undefined;
    const saveReport = async (): Promise<void> => {
      const names = subject.trained ? [] : this.files.map(({ name }) => name);
      const options = {
        title: names.length ? `Audit of ${names.join(" → ")}` : undefined,
        repair: outcome,
        noise: current(noise),
        rows: this.listsRows ? ROWS_IN_REPORT : 0,
      };
      saveFile("audit-report.html", "text/html", await auditReport(shown, options));
    };
    return html`<consonance-audit
      manual
      .audit=${shown}
      .repair=${outcome}
      .noise=${current(noise)}
    >
      <div slot="report" class="actions report">
        <button class="primary" @click=${saveReport}>Download the report</button>
        <label>
          <input
            type="checkbox"
            .checked=${this.listsRows}
            @change=${() => (this.listsRows = !this.listsRows)}
          />
          List newly wrong rows in it
        </label>
      </div>
      <section slot="rule">${this.#ruleField(shown)}</section>
      <section slot="repair" aria-busy=${repair.status === TaskStatus.PENDING}>
        <h2>Repair it</h2>
        <p class="small">
          The least change that is certified to keep the old model’s right answers, with no
          retraining.
        </p>
        ${hasScores ? goalFields(this, subject) : nothing}
        ${repair.status === TaskStatus.ERROR ? html`<p class="notice">${this.#repairProblem()}</p>` : nothing}
      </section>
      <p class="actions">${repairDownload(outcome, audited)}</p>
      ${sweep ? html`<consonance-curves manual .sweep=${sweep} .method=${this.goal.method} .marked=${marked}></consonance-curves>` : nothing}
      ${shown.thresholds.old === undefined ? nothing : html`<lab-weights .audited=${audited}></lab-weights>`}
    </consonance-audit>`;
  }

  #repairProblem(): string {
    const error = this.#steps.repair.error as Error & { field?: string };
    return error.field === "compatibility"
      ? "Give a share above 0% and below 100%: no number of rows can certify that nothing will ever break."
      : inThePagesWords(error, FIELD_NAMES);
  }

  #ruleField({ slices, features }: Audit): TemplateResult {
    const { withRule } = this.#steps;
    const submit = (event: Event): void => event.preventDefault();
    const example = slices[0]?.rule ?? `${features[0] ?? "age"} > 0`;
    return html`<h2>Try a mental model</h2>
      <form @submit=${submit}>
        <label class="field">
          <span>Where do people rely on the old model? Join conditions with “and” or “or”.</span>
          <input
            placeholder=${example}
            spellcheck="false"
            autocapitalize="off"
            .value=${this.trusted}
            @change=${(event: Event) => (this.trusted = valueOf(event))}
          />
        </label>
        <button>Check</button>
      </form>
      ${withRule.status === TaskStatus.ERROR ? problem(inThePagesWords(withRule.error, FIELD_NAMES)) : nothing}`;
  }
}
