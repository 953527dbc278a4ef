import { Task } from "@lit/task";
import { saveFile } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { Form } from "../../forms/form.js";
import { PageElement, problem } from "../../forms/index.js";
import { idOf, outward } from "../../forms/paths.js";
import type { DesignContext } from "../../tasks/design.js";
import type { Draft, DraftForm } from "./draft.js";
import type { Fault, Step } from "./faults.js";
import { faultList, notices } from "./notices.js";
import { Preview } from "./preview.js";
import { BARE_NUMBERS, gameText, type Review, review } from "./review.js";
import { collectStep, collectGuide } from "./steps/collect.js";
import { Publisher } from "./steps/publish.js";
import { startStep } from "./steps/start.js";
import { textsStep } from "./steps/texts.js";
import { listenForUndo, undoButtons } from "./undo.js";
import { UploadTests } from "./upload-tests.js";

interface Reviewed extends Review {
  draftId: string;
  /** Of the draft's last version that was possible. */
  lastOutline: Review["outline"];
}

interface Tab {
  step: Step;
  name: string;
  heading: string;
}

const screenFor = (step: Step): string => (step === "texts" ? "consent" : "game");

export class Designer extends PageElement {
  readonly #draft: Draft;
  readonly #preview = new Preview();
  readonly #uploads = new UploadTests();
  readonly #publisher = new Publisher(this, this.#uploads);
  #reviewed?: Reviewed;

  readonly #review = new Task(this, {
    args: () => [this.#draft.study, this.#draft.state.id] as const,
    task: async ([study, draftId]) => {
      const last = this.#ofThisDraft();
      const made = await review(this.#draft.design, study, last);
      return { ...made, draftId, lastOutline: made.outline ?? last?.lastOutline };
    },
    onComplete: (reviewed) => (this.#reviewed = reviewed),
  });

  #step: Step;

  constructor(draft: Draft) {
    super();
    this.#draft = draft;
    this.#step = this.#stepInAddress();
    this.#preview.turnTo({ screen: screenFor(this.#step) });
    draft.addEventListener("change", () => this.requestUpdate());
    listenForUndo(draft);
    // A box that is left shows what was stored for it.
    this.addEventListener("focusout", () => this.requestUpdate());
    addEventListener("hashchange", () => {
      if (this.#stepInAddress() !== this.#step) void this.#show(this.#stepInAddress());
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      if (!file) return;
      event.preventDefault();
      void draft.open(file);
    });
  }

  #ofThisDraft(): Reviewed | undefined {
    return this.#reviewed?.draftId === this.#draft.state.id ? this.#reviewed : undefined;
  }

  #tabs(): Tab[] {
    const { settings, planning } = this.#draft.design;
    return [
      { step: "start", name: "Start", heading: "What do you want to find out?" },
      { step: "game", ...settings },
      { step: "texts", name: "Texts", heading: "What participants read" },
      ...(planning ? [{ step: "simulate" as const, ...planning }] : []),
      { step: "collect", name: "Collect", heading: "Who takes part, and where the data goes" },
      { step: "publish", name: "Publish", heading: "Put it online" },
    ];
  }

  #stepInAddress(): Step {
    return this.#tabs().find(({ step }) => location.hash === `#${step}`)?.step ?? "start";
  }

  async #show(step: Step, path?: string): Promise<void> {
    if (step !== this.#step) this.#preview.turnTo({ screen: screenFor(step) });
    this.#step = step;
    if (this.#stepInAddress() !== step) location.hash = step;
    this.requestUpdate();
    await this.updateComplete;

    const ids = path ? outward(path).map(idOf) : [];
    const field = ids.map((id) => document.getElementById(id)).find(Boolean);
    if (!field) {
      this.querySelector<HTMLElement>("#step-heading")?.focus({ preventScroll: true });
      if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
      return;
    }
    const control = field.querySelector<HTMLElement>("input, select, textarea, .add") ?? field;
    for (const fold of this.querySelectorAll("details")) fold.open ||= fold.contains(control);
    control.focus();
  }

  #save(): void {
    const { study } = this.#draft;
    saveFile("study.json", "application/json", JSON.stringify(study, null, study.cases ? 0 : 2));
  }

  protected override render(): TemplateResult {
    const [draft, tabs] = [this.#draft, this.#tabs()];
    // A task may lack the step that the last one was on.
    const at = Math.max(
      0,
      tabs.findIndex(({ step }) => step === this.#step),
    );
    const { step, heading } = tabs[at] as Tab;
    const reviewed = this.#ofThisDraft();
    const { faults = [], lastOutline } = reviewed ?? {};
    const form = new Form(draft, faults, (path) => void this.#show(step, path));
    const list = (faults: Fault[]): TemplateResult =>
      faultList(faults, ({ step, path }) => void this.#show(step, path));
    const impossible = faults.filter(({ isUnfilled }) => !isUnfilled);
    const next = tabs[at + 1];
    const hasPreview = ["start", "game", "texts"].includes(step);
    const isBusy = reviewed?.study !== form.study;
    this.#preview.hidden = !hasPreview;
    if (reviewed) this.#preview.show(reviewed.draftId, draft.design, reviewed);

    return html`
      <div class="bar">
        <nav aria-label="Steps">
          ${tabs.map((tab) => this.#tab(tab, tab.step === step, faults))}
        </nav>
        <div class="tools">
          ${undoButtons(this.#draft)}<button @click=${() => this.#save()}>Save study.json</button>
        </div>
      </div>
      ${notices(this.#draft, lastOutline)}
      ${this.#review.error ? problem(this.#review.error) : nothing}
      <div class="workspace ${step}" aria-busy=${isBusy}>
        <section class="step" aria-labelledby="step-heading">
          <h2 id="step-heading" tabindex="-1">${heading}</h2>
          ${this.#body(step, form, faults, list)}
          ${
            next
              ? html`<a class="button primary next" href="#${next.step}">Next: ${next.name}</a>`
              : nothing
          }
        </section>
        <div class="side">
          <div class="impossibilities" role="status">
            ${impossible.length && step !== "publish" ? html`<b>This study cannot run as it is.</b>${list(impossible)}` : nothing}
          </div>
          ${this.#preview} ${step === "collect" ? collectGuide(form, lastOutline) : nothing}
          ${step === "publish" ? this.#publisher.guide(form, lastOutline) : nothing}
        </div>
      </div>
    `;
  }

  #tab({ step, name }: Tab, isCurrent: boolean, faults: Fault[]): TemplateResult {
    const own = faults.filter((fault) => fault.step === step);
    const isUnfilled = own.every((fault) => fault.isUnfilled);
    const mark = html`<span
      class="mark ${isUnfilled ? "unfilled" : "impossible"}"
      role="img"
      aria-label=${isUnfilled ? "still to fill in" : "impossible as it is"}
    ></span>`;
    return html`<a href="#${step}" aria-current=${isCurrent ? "step" : nothing}
      >${name}${own.length ? mark : nothing}</a
    >`;
  }

  /** A task gets an outline as current only if it is of the game as it is now. */
  #context(form: DraftForm): DesignContext {
    const draft = this.#draft;
    const reviewed = this.#ofThisDraft();
    const outline = reviewed?.game === gameText(form.study) ? reviewed.outline : undefined;
    return {
      form,
      plan: draft,
      money: reviewed?.money ?? BARE_NUMBERS,
      game: outline && reviewed?.game,
      outline,
      lastOutline: reviewed?.lastOutline,
      preview: this.#preview.turnTo,
    };
  }

  #body(
    step: Step,
    form: DraftForm,
    faults: Fault[],
    list: (faults: Fault[]) => TemplateResult,
  ): unknown {
    const { settings, planning } = this.#draft.design;
    switch (step) {
      case "start":
        return startStep(form);
      case "game":
        return settings.render(this.#context(form));
      case "texts":
        return textsStep(form, this.#preview.turnTo);
      case "simulate":
        return planning?.render(this.#context(form));
      case "collect":
        return collectStep(form, this.#uploads);
      case "publish":
        return this.#publisher.step(form, faults, list);
    }
  }
}
