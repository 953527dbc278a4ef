import { html, type TemplateResult } from "lit";
import type { Money } from "../messages/money.js";
import { formatAmount } from "./amounts.js";
import { inputField } from "./fields.js";

/** What the researcher plans for and assumes. It is stored with the draft, not in the study. */
export interface Plan {
  /** In each arm. */
  readonly finishers: number;
  readonly assumptions: Partial<Record<string, number>>;
  note(notes: { finishers?: number; assumptions?: Partial<Record<string, number>> }): void;
}

export const assume = (plan: Plan, name: string, value: number): void =>
  plan.note({ assumptions: { ...plan.assumptions, [name]: value } });

export function finishersField(plan: Plan): TemplateResult {
  const store = (text: string): void => {
    const typed = Math.round(Number(text));
    plan.note({ finishers: typed >= 1 ? typed : plan.finishers });
  };
  return inputField("Finishers in each arm", String(plan.finishers), store, { number: { min: 1 } });
}

/** A few large figures, each under its label. */
export const keyFigures = (figures: Record<string, string>): TemplateResult =>
  html`<dl class="budget">
    ${Object.entries(figures).map(
      ([label, value]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

/** Totals in the minor unit, rounded up. */
export function budget(totals: Record<string, number>, money: Money): TemplateResult {
  const shown = Object.entries(totals).map(
    ([label, total]) => [label, formatAmount(Math.ceil(total), money)] as const,
  );
  return html`${keyFigures(Object.fromEntries(shown))}
    <p class="hint">Base pay and the recruiter’s fee come on top.</p>`;
}
