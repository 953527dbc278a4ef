import { initialState, Task, TaskStatus } from "@lit/task";
import { planQuiz, type Power, type QuizPlan } from "consonance";
import { formatCount, formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { PageElement, problem, slider } from "../../../forms/index.js";
import { assume, budget, finishersField, keyFigures } from "../../../forms/plan.js";
import type { DesignContext } from "../../design.js";

const DEFAULT_ASSUMPTIONS = { accuracy: 0.6, gain: 0.1 };

/** The size and the cost of a study of explanations, from the researcher's own assumptions. */
export class PlanStep extends PageElement {
  static override properties = { context: { attribute: false } };

  declare context: DesignContext;

  get #assumed(): typeof DEFAULT_ASSUMPTIONS {
    return { ...DEFAULT_ASSUMPTIONS, ...this.context.plan.assumptions };
  }

  readonly #plan = new Task(this, {
    args: () => [this.context.game, this.#assumed.accuracy, this.#assumed.gain] as const,
    task: ([game, accuracy, gain]) => (game ? planQuiz(game, { accuracy, gain }) : initialState),
  });

  #slider(
    name: keyof typeof DEFAULT_ASSUMPTIONS,
    label: string,
    min: number,
    max: number,
  ): TemplateResult {
    const points = Math.round(100 * this.#assumed[name]);
    const shown = name === "gain" ? `${points} points` : `${points}%`;
    return slider(label, points, (value) => assume(this.context.plan, name, value / 100), {
      min,
      max,
      shown,
    });
  }

  protected override render(): TemplateResult {
    if (!this.context.game) return html`<p class="invitation">Mend the questions first.</p>`;
    const { value: plan, status, error } = this.#plan;
    return html`
      <p>
        <b>No program can say how much people will learn from an explanation.</b> Set the smallest
        gain that you would care about, and this works out what it takes to find it.
      </p>
      <div class="dials">
        ${this.#slider("accuracy", "Accuracy without explanations", 50, 75)}
        ${this.#slider("gain", "Gain to detect", 1, 24)} ${finishersField(this.context.plan)}
      </div>
      ${status === TaskStatus.ERROR ? problem(error) : nothing} ${plan && this.#figures(plan)}
    `;
  }

  #figures({ forward, counterfactual, meanBonus, mostBonus }: QuizPlan): TemplateResult {
    const { form, plan, money } = this.context;
    const finishers = plan.finishers * form.study.arms.length;
    const needs = ({ needed }: Power): string =>
      needed ? formatCount(needed) : "No size would do";
    const reasons = new Set([forward.reason, counterfactual.reason].filter(Boolean));
    return html`<div class="findings">
      <div>
        <h3>Finishers in each arm for 80% power</h3>
        ${keyFigures({ Forward: needs(forward), Counterfactual: needs(counterfactual) })}
        ${Array.from(reasons, (reason) => html`<p class="fault unfilled">${reason}</p>`)}
        <p class="hint">
          Welch’s test of each explainer’s gain against the arm with none, with the 5% level split
          over the explainers. It takes everyone to be right
          ${formatPercent(this.#assumed.accuracy, 0)} of the time, and each answer to be
          independent. Real people differ, and repeat their own answers, so run a pilot.
        </p>
      </div>
      <div>
        <h3>Bonuses for ${formatCount(finishers)} finishers</h3>
        ${budget({ "As assumed": finishers * meanBonus, "At most": finishers * mostBonus }, money)}
      </div>
    </div>`;
  }
}
