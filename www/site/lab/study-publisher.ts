import { initialState, Task } from "@lit/task";
import { type Cases, type StudyFile, studyLimits } from "consonance";
import { type Experiment, type ExtraColumn, formatCount, type Update } from "consonance/elements";
import {
  html,
  nothing,
  type PropertyDeclarations,
  type PropertyValues,
  type TemplateResult,
} from "lit";
import { checkbox, inputField, PageElement } from "../../forms/index.js";
import { defaultWording } from "../../messages/templates/datasets.js";
import type { SourceName } from "./sources.js";
import { type Draft, offeredColumns } from "./study-draft.js";
import { refusal } from "./study-fields.js";
import { downloadStudy, handOver } from "./study-handover.js";

const MAX_COLUMNS_LISTED = 48;

const CONFIRMATIONS = {
  own: "I have read these rows, and I have the right to publish them on the terms that I wrote.",
  builtIn: "I have read these rows and their terms, and I want to publish them.",
};

/** What the lab's makers of studies share: choosing the columns, and confirming what is public. */
export abstract class StudyPublisher extends PageElement {
  static override properties: PropertyDeclarations = {
    source: { attribute: false },
    file: { attribute: false },
    trained: { attribute: false },
    isOpen: { state: true },
    draft: { state: true },
    filter: { state: true },
    confirmed: { state: true },
    outcome: { state: true },
  };

  declare source: SourceName;
  declare file?: File;
  /** Unset while the lab trains. */
  declare trained?: [Experiment, Update];
  declare draft: Draft;
  declare protected isOpen: boolean;
  declare private filter: string;
  /** The very study that was confirmed. Any change makes another, which is not. */
  declare private confirmed?: StudyFile;
  declare private outcome?: TemplateResult;

  /** Stays on screen while the next models train, so that the page does not jump. */
  protected shown?: [Experiment, Update];
  protected abstract readonly heading: string;
  /** What else the study publishes about each case. */
  protected readonly extraColumns?: (study: StudyFile) => ExtraColumn[];
  #lastStudy?: StudyFile;
  readonly #limits = new Task(this, {
    args: () => [this.isOpen] as const,
    task: ([isOpen]) => (isOpen ? studyLimits() : initialState),
  });

  constructor() {
    super();
    this.draft = { columns: [] };
    this.filter = "";
  }

  protected abstract steps(shown: [Experiment, Update]): TemplateResult;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("source") || changed.has("file")) this.shown = undefined;
    if (!this.trained || this.trained === this.shown) return;
    const [[experiment], before] = [this.trained, this.shown?.[0].design];
    const { label, positive } = experiment.design;
    if (before?.label === label && before.positive === positive) {
      const offered = offeredColumns(experiment);
      this.edit({ columns: this.draft.columns.filter((name) => offered.includes(name)) });
    } else {
      this.draft = { columns: [], ...defaultWording(this.source, experiment.baseline.model.label) };
      this.filter = "";
      this.#lastStudy = undefined;
    }
    this.shown = this.trained;
  }

  protected edit(changes: Partial<Draft>): void {
    this.draft = { ...this.draft, ...changes };
  }

  protected override render(): TemplateResult {
    const toggle = ({ newState }: ToggleEvent): boolean => (this.isOpen = newState === "open");
    return html`<details @toggle=${toggle}>
      <summary><h2>${this.heading}</h2></summary>
      ${this.isOpen ? this.#body() : nothing}
    </details>`;
  }

  #body(): TemplateResult {
    if (this.source === "recidivism") {
      return html`<p class="notice">
        A study publishes its cases, and ProPublica’s recidivism data has no open licence, so none
        of it may be published. Choose mortality, credit or a file of your own.
      </p>`;
    }
    const shown = this.shown;
    if (!shown) return html`<p class="lede">Waiting for the models…</p>`;
    return this.steps(shown);
  }

  protected columns(experiment: Experiment): TemplateResult {
    const [offered, { columns }] = [offeredColumns(experiment), this.draft];
    const maxColumns = this.#limits.value?.columns ?? Infinity;
    const found = offered.filter((name) => name.toLowerCase().includes(this.filter.toLowerCase()));
    const listed = new Set([...found.slice(0, MAX_COLUMNS_LISTED), ...columns]);
    const toggle = (toggled: string): void =>
      this.edit({
        columns: offered.filter((name) => columns.includes(name) !== (name === toggled)),
      });
    const box = (name: string): TemplateResult =>
      checkbox(name, columns.includes(name), () => toggle(name), {
        isDisabled: columns.length >= maxColumns && !columns.includes(name),
      });
    const search = inputField(
      `Find among ${formatCount(offered.length)} columns`,
      this.filter,
      (text) => (this.filter = text),
    );
    return html`${offered.length > MAX_COLUMNS_LISTED ? search : nothing}
      <div class="ticks" role="group" aria-label="Columns to show">${Array.from(listed, box)}</div>
      <small
        >${columns.length || "None"}
        ticked${offered.length > maxColumns ? `, of ${maxColumns} at most` : ""}.</small
      >`;
  }

  /** `drawn` holds the words that the draw gave. */
  protected answers(
    { design }: Experiment,
    who: string,
    drawn?: Cases,
    error?: unknown,
  ): TemplateResult {
    const field = (side: "positive" | "negative", verb: string): TemplateResult =>
      inputField(
        `When ${who} thinks ${design.label} ${verb} ${design.positive}`,
        this.draft[side] ?? drawn?.[side] ?? "",
        (text) => this.edit({ [side]: text }),
      );
    return html`<div class="answers">${field("positive", "is")} ${field("negative", "is not")}</div>
      ${error ? refusal(error) : nothing}`;
  }

  protected publication(study: StudyFile | undefined, hasFailed: boolean): TemplateResult {
    if (this.draft.columns.length === 0)
      return html`<p class="small">Nothing, until you tick a column.</p>`;
    const isOwn = this.source === "own";
    const terms = inputField(
      "Your terms (required): where the rows come from, how to cite them, and their licence",
      this.draft.terms ?? "",
      (terms) => this.edit({ terms }),
      { rows: 3, isRequired: true },
    );
    // The last table stays while the next is drawn. It cannot be confirmed meanwhile.
    if (study) this.#lastStudy = study;
    const listed = this.#lastStudy;
    return html`${hasFailed ? html`<p class="small">Nothing, until the step above is mended.</p>` : html`<consonance-public-cases .cases=${listed?.cases} .extras=${listed && this.extraColumns?.(listed)}></consonance-public-cases>`}
    ${isOwn ? terms : nothing} ${this.#confirmation(study?.cases?.terms ? study : undefined)}`;
  }

  #confirmation(study?: StudyFile): TemplateResult {
    const isConfirmed = study !== undefined && study === this.confirmed;
    const confirm = (): void => {
      this.confirmed = isConfirmed ? undefined : study;
      this.outcome = undefined;
    };
    const send = (how: typeof handOver) => (): void => {
      if (isConfirmed) this.outcome = how(study);
    };
    const statement = CONFIRMATIONS[this.source === "own" ? "own" : "builtIn"];
    return html`<div class="confirmation">
        ${checkbox(statement, isConfirmed, confirm, { isDisabled: !study })}
      </div>
      <div class="actions">
        <button class="primary" ?disabled=${!isConfirmed} @click=${send(handOver)}>
          Continue in the designer
        </button>
        <button ?disabled=${!isConfirmed} @click=${send(downloadStudy)}>Download study.json</button>
      </div>
      <p class="small outcome" role="status">${isConfirmed ? this.outcome : nothing}</p>`;
  }
}
