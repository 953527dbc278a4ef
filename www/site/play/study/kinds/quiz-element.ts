import type { Answer, Cases, QuizView, Run, RunRecord, Study, View } from "consonance";
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { PageElement } from "../../../../forms/index.js";
import { caseTable, explanation, wordsFor } from "./quiz-case.js";

const PARTS = {
  example: {
    title: "Study the examples",
    first: "Each example shows a case and the model’s answer. Try to work out how it decides.",
    again: "Here are the same examples once more. Look for anything that you missed.",
    explained: "Here are the same examples, now with an explanation of each answer.",
  },
  forward: {
    title: "Predict the model",
    first: "You will see new cases. For each, choose what the model says, right or wrong.",
    again: "Here are the same cases again. Choose what you now think the model says.",
    explained: "",
  },
  counterfactual: {
    title: "Predict it after a change",
    first:
      "You will see a case, the model’s answer, and a change. Choose what the model says after the change.",
    again: "Here are the same changes again. Choose what you now think the model says after each.",
    explained:
      "Here are the same changes, now with an explanation of the model’s answer before the change.",
  },
};
const TASKS = Object.keys(PARTS);
const KEYS: Partial<Record<string, Answer>> = { 1: "positive", 2: "negative", Enter: "next" };

const partOf = ({ task, isPost }: QuizView): number =>
  TASKS.indexOf(task) + 1 + (isPost ? TASKS.length : 0);

/** Takes a participant through a quiz's rounds, with a word before each part and no feedback. */
export class QuizElement extends PageElement {
  static override properties = { study: { attribute: false }, run: { attribute: false } };

  declare study: Study;
  declare run?: Run;
  declare onAnswer: (record: RunRecord) => void;
  declare onEnd: () => void;
  #view?: View;
  #isIntroducing = false;
  /** An answer is timed from here, so that reading a part's introduction does not count. */
  #shownAt = 0;

  override focus(options?: FocusOptions): void {
    void this.updateComplete.then(() => this.querySelector("h2")?.focus(options));
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("run")) this.#advance();
  }

  #advance(): void {
    this.#view = this.run?.view();
    this.#isIntroducing = this.#view?.quiz?.item === 1;
    this.#shownAt = performance.now();
    if (this.#view?.done) queueMicrotask(this.onEnd);
  }

  #choose(answer: Answer): void {
    const { run } = this;
    const quiz = this.#view?.quiz;
    if (!run || !quiz) return;
    if ((answer === "next") !== (this.#isIntroducing || quiz.task === "example")) return;
    if (this.#isIntroducing) {
      [this.#isIntroducing, this.#shownAt] = [false, performance.now()];
    } else {
      const before = run.record().rounds.at(-1)?.timeMs ?? 0;
      run.answer(answer, before + Math.round(performance.now() - this.#shownAt));
      this.onAnswer(run.record());
      this.#advance();
    }
    this.requestUpdate();
    this.focus();
  }

  #press(event: KeyboardEvent): void {
    const answer = KEYS[event.key];
    const isOnButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    if (!answer || isOnButton || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    this.#choose(answer);
  }

  protected override render(): TemplateResult | typeof nothing {
    const [view, { cases }] = [this.#view, this.study];
    if (!view?.quiz || !cases) return nothing;
    const { quiz } = view;
    const noun = quiz.task === "example" ? "Example" : "Question";
    return html`<div @keydown=${(event: KeyboardEvent) => this.#press(event)}>
      <h2 tabindex="-1">
        <small>
          Part ${partOf(quiz)} of ${2 * TASKS.length}
          ${this.#isIntroducing ? nothing : `· ${noun} ${quiz.item} of ${quiz.items}`}
        </small>
        ${PARTS[quiz.task].title}
      </h2>
      ${this.#isIntroducing ? this.#introduction(quiz) : this.#round(view, quiz, cases)}
    </div>`;
  }

  #next(label: string): TemplateResult {
    return html`<p class="actions">
      <button class="primary" @click=${() => this.#choose("next")}>${label}</button>
    </p>`;
  }

  #introduction({ task, isPost, explanation }: QuizView): TemplateResult {
    return html`<p class="lede">
        ${PARTS[task][explanation ? "explained" : isPost ? "again" : "first"]}
      </p>
      ${this.#next("Begin")}`;
  }

  #round(view: View, quiz: QuizView, cases: Cases): TemplateResult {
    const says = view.advice === "positive";
    const known = html`<dl class="answers">
      <div>
        <dt>${quiz.edited ? "Before the change, the model says" : "The model says"}</dt>
        <dd class="says">${wordsFor(cases, says)}</dd>
      </div>
      <div>
        <dt>The true answer</dt>
        <dd>${wordsFor(cases, quiz.truth === true)}</dd>
      </div>
    </dl>`;
    const choice = (answer: "positive" | "negative", key: string): TemplateResult =>
      html`<button aria-keyshortcuts=${key} @click=${() => this.#choose(answer)}>
        ${cases[answer]} <span class="keys" aria-hidden="true"><kbd>${key}</kbd></span>
      </button>`;
    const question = html`<div role="group" aria-labelledby="asked">
      <h3 id="asked">What does the model say${quiz.edited ? " after the change" : ""}?</h3>
      <p class="actions choices">${choice("positive", "1")} ${choice("negative", "2")}</p>
    </div>`;
    const told = html`<div class="told">
      ${known} ${quiz.explanation ? explanation(quiz.explanation, view, cases) : nothing}
    </div>`;
    return html`<div class="round">
      <div class="card">${caseTable(view, quiz.edited)}</div>
      ${view.advice ? told : nothing} ${quiz.task === "example" ? this.#next("Next") : question}
    </div>`;
  }
}
