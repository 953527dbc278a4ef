import { initialState, Task, TaskStatus } from "@lit/task";
import { planQuiz, type Power, type QuizPlan } from "consonance";
import { formatCount, formatDollars, formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { PageElement, problem, valueOf } from "../../../forms/index.js";
import type { Draft } from "../draft.js";
import { finishersField } from "./sample.js";

/** Kept outside the element, so that they outlast a visit to another step. */
const assumed = { accuracy: 0.6, gain: 0.1 };

const figure = (label: string, value: string): TemplateResult =>
  html`<div>
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;

/** The size and the cost of a study of explanations, from the researcher's own assumptions. */
export class PlanStep extends PageElement {
  static override properties = {
    // The draft changes in place.
    draft: { attribute: false, hasChanged: (): boolean => true },
    game: { attribute: false },
  };

  declare draft: Draft;
  /** The study as JSON, if it is possible. */
  declare game?: string;

  readonly #plan = new Task(this, {
    args: () => [this.game, assumed.accuracy, assumed.gain] as const,
    task: ([game, accuracy, gain]) => (game ? planQuiz(game, { accuracy, gain }) : initialState),
  });

  #slider(name: keyof typeof assumed, label: string, min: number, max: number): TemplateResult {
    const slide = (event: Event): void => {
      assumed[name] = Number(valueOf(event)) / 100;
      this.requestUpdate();
    };
    const points = Math.round(100 * assumed[name]);
    return html`<label class="field dial">
      <span>${label} <b>${name === "gain" ? `${points} points` : `${points}%`}</b></span>
      <input type="range" min=${min} max=${max} .value=${String(points)} @input=${slide} />
    </label>`;
  }

  protected override render(): TemplateResult {
    if (!this.game) return html`<p class="invitation">Mend the questions first.</p>`;
    const { value: plan, status, error } = this.#plan;
    return html`
      <p>
        <b>No program can say how much people will learn from an explanation.</b> Set the smallest
        gain that you would care about, and this works out what it takes to find it.
      </p>
      <div class="dials">
        ${this.#slider("accuracy", "Accuracy without explanations", 50, 75)}
        ${this.#slider("gain", "Gain to detect", 1, 24)} ${finishersField(this.draft)}
      </div>
      ${status === TaskStatus.ERROR ? problem(error) : nothing} ${plan && this.#figures(plan)}
    `;
  }

  #figures({ forward, counterfactual, meanBonus, mostBonus }: QuizPlan): TemplateResult {
    const finishers = this.draft.finishers * this.draft.study.arms.length;
    const needs = ({ needed }: Power): string => (needed ? formatCount(needed) : "Out of reach");
    const total = (cents: number): string => formatDollars(Math.round(finishers * cents));
    return html`<div class="findings">
      <div>
        <h3>Finishers in each arm for 80% power</h3>
        <dl class="budget">
          ${figure("Forward", needs(forward))} ${figure("Counterfactual", needs(counterfactual))}
        </dl>
        <p class="hint">
          Welch’s test of each explainer’s gain against the arm with none, with the 5% level split
          over the explainers. It takes everyone to be right ${formatPercent(assumed.accuracy, 0)}
          of the time, and each answer to be independent. Real people differ, and repeat their own
          answers, so run a pilot.
        </p>
      </div>
      <div>
        <h3>Bonuses for ${formatCount(finishers)} finishers</h3>
        <dl class="budget">
          ${figure("As assumed", total(meanBonus))} ${figure("At most", total(mostBonus))}
        </dl>
        <p class="hint">Base pay and the recruiter’s fee come on top.</p>
      </div>
    </div>`;
  }
}
