import { Task, TaskStatus } from "@lit/task";
import { outlineStudy, type Study } from "consonance";
import { saveFile } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { PageElement, problem } from "../../forms/index.js";
import type { Draft, DraftForm } from "./draft.js";
import { type Fault, faultsOf, gameOf, type Step, STEPS } from "./faults.js";
import { Form } from "../../forms/form.js";
import { notices, faultList } from "./notices.js";
import { openFile } from "./opening.js";
import { idOf, outward } from "../../forms/paths.js";
import { Preview, type Screen } from "./preview.js";
import { collectStep, collectGuide } from "./steps/collect.js";
import { gameStep } from "./steps/game.js";
import { Publisher } from "./steps/publish.js";
import { quizStep } from "./steps/quiz.js";
import { startStep } from "./steps/start.js";
import { textsStep } from "./steps/texts.js";
import { type Survey, survey } from "../shell/survey.js";
import { listenForUndo, undoButtons } from "./undo.js";
import { UploadTests } from "./upload-tests.js";

const ORDER = Object.keys(STEPS) as Step[];

const HEADINGS: Record<Step, string> = {
  start: "What do you want to find out?",
  game: "What participants play",
  texts: "What participants read",
  simulate: "Try it on simulated players",
  collect: "Who takes part, and where the data goes",
  publish: "Put it online",
};

/** The steps whose name and heading differ in a study of explanations. */
const OF_A_QUIZ: Partial<Record<Step, { name: string; heading: string }>> = {
  game: { name: "Questions", heading: "What participants are asked" },
  simulate: { name: "Plan", heading: "How many people, at what cost" },
};

const stepInAddress = (): Step => ORDER.find((step) => location.hash === `#${step}`) ?? "start";

const screenFor = (step: Step): Screen => (step === "texts" ? "consent" : "game");

export class Designer extends PageElement {
  readonly #draft: Draft;
  readonly #preview = new Preview();
  readonly #uploads = new UploadTests();
  readonly #publisher = new Publisher(this, this.#uploads);
  #step = stepInAddress();

  readonly #review = new Task(this, {
    args: () => [this.#draft.study] as const,
    task: async ([study]): Promise<[Study, Fault[]]> => [study, await faultsOf(study)],
  });

  readonly #surveying;
  /** Of the last game that was possible. */
  #surveyed?: Survey;

  constructor(draft: Draft) {
    super();
    this.#draft = draft;
    this.#preview.screen = screenFor(this.#step);
    this.#surveying = new Task(this, {
      args: () => [JSON.stringify(gameOf(draft.study))] as const,
      // A quiz has no boundaries or updates to survey.
      task: async ([game], { signal }): Promise<Survey> =>
        draft.study.quiz ? { outline: await outlineStudy(game), arms: [] } : survey(game, signal),
      onComplete: (surveyed) => (this.#surveyed = surveyed),
    });
    draft.addEventListener("change", () => this.requestUpdate());
    listenForUndo(draft);
    // A box that is left shows what was stored for it.
    this.addEventListener("focusout", () => this.requestUpdate());
    addEventListener("hashchange", () => {
      if (stepInAddress() !== this.#step) void this.#show(stepInAddress());
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      if (!file) return;
      event.preventDefault();
      void draft.open(file.name, openFile(file));
    });
  }

  async #show(step: Step, path?: string): Promise<void> {
    if (step !== this.#step) this.#preview.screen = screenFor(step);
    this.#step = step;
    if (stepInAddress() !== step) location.hash = step;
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
    const step = this.#step;
    const [reviewed, faults = []] = this.#review.value ?? [];
    const form = new Form(this.#draft, faults, (path) => void this.#show(step, path));
    const list = (faults: Fault[]): TemplateResult =>
      faultList(faults, ({ step, path }) => void this.#show(step, path));
    const impossible = faults.filter(({ isUnfilled }) => !isUnfilled);
    const next = ORDER[ORDER.indexOf(step) + 1];
    const hasPreview = ["start", "game", "texts"].includes(step);
    const isBusy = reviewed !== form.study || this.#surveying.status === TaskStatus.PENDING;
    this.#preview.hidden = !hasPreview;
    if (reviewed) this.#preview.show(reviewed, faults);

    return html`
      <div class="bar">
        <nav aria-label="Steps">${ORDER.map((each) => this.#tab(each, faults))}</nav>
        <div class="tools">
          ${undoButtons(this.#draft)}<button @click=${() => this.#save()}>Save study.json</button>
        </div>
      </div>
      ${notices(this.#draft, this.#surveyed?.outline)}
      ${this.#review.error ? problem(this.#review.error) : nothing}
      <div class="workspace ${step}" aria-busy=${isBusy}>
        <section class="step" aria-labelledby="step-heading">
          <h2 id="step-heading" tabindex="-1">${this.#wordsFor(step).heading}</h2>
          ${this.#body(form, faults, list)}
          ${
            next
              ? html`<a class="button primary next" href="#${next}"
                  >Next: ${this.#wordsFor(next).name}</a
                >`
              : nothing
          }
        </section>
        <div class="side">
          <div class="impossibilities" role="status">
            ${impossible.length && step !== "publish" ? html`<b>This study cannot run as it is.</b>${list(impossible)}` : nothing}
          </div>
          ${this.#preview}
          ${step === "collect" ? collectGuide(form, this.#surveyed?.outline) : nothing}
          ${step === "publish" ? this.#publisher.guide(form, this.#surveyed?.outline) : nothing}
        </div>
      </div>
    `;
  }

  #wordsFor(step: Step): { name: string; heading: string } {
    const own = this.#draft.study.quiz && OF_A_QUIZ[step];
    return own ?? { name: STEPS[step], heading: HEADINGS[step] };
  }

  #tab(step: Step, faults: Fault[]): TemplateResult {
    const own = faults.filter((fault) => fault.step === step);
    const isUnfilled = own.every((fault) => fault.isUnfilled);
    const mark = html`<span
      class="mark ${isUnfilled ? "unfilled" : "impossible"}"
      role="img"
      aria-label=${isUnfilled ? "still to fill in" : "impossible as it is"}
    ></span>`;
    return html`<a href="#${step}" aria-current=${step === this.#step ? "step" : nothing}
      >${this.#wordsFor(step).name}${own.length ? mark : nothing}</a
    >`;
  }

  #body(
    form: DraftForm,
    faults: Fault[],
    list: (faults: Fault[]) => TemplateResult,
  ): TemplateResult {
    const surveyed = this.#surveyed?.arms.length ? this.#surveyed : undefined;
    const isPossible = !faults.some(({ step }) => step === "game");
    const { quiz } = form.study;
    const game = isPossible ? JSON.stringify(gameOf(form.study)) : undefined;
    switch (this.#step) {
      case "start":
        return startStep(form);
      case "game":
        if (quiz) return quizStep(form, quiz, this.#preview);
        return gameStep(form, surveyed, isPossible, this.#preview);
      case "texts":
        return textsStep(form, this.#preview);
      case "simulate":
        if (quiz) return html`<design-plan .draft=${this.#draft} .game=${game}></design-plan>`;
        return html`<design-simulate
          .draft=${this.#draft}
          .game=${game}
          .survey=${surveyed}
          .hasCases=${Boolean(form.study.cases)}
        ></design-simulate>`;
      case "collect":
        return collectStep(form, this.#uploads);
      case "publish":
        return this.#publisher.step(form, faults, list);
    }
  }
}
