import { html, nothing, type TemplateResult } from "lit";
import { formatMoney, type Money } from "../messages/money.js";
import type { FieldOptions, Form } from "./form.js";
import { valueAt } from "./paths.js";

/** An amount in the minor unit, as a researcher reads it: €0.04, or 4 points. */
export function formatAmount(amount: number, money: Money): string {
  const text = formatMoney(amount, money);
  if (money.currency !== "points") return text;
  return `${text} ${Math.abs(amount) === 1 ? "point" : "points"}`;
}

/** What amounts are typed in, such as "units of €0.01". */
export const unitOf = (money: Money): string =>
  money.currency === "points" ? "points" : `units of ${formatMoney(1, money)}`;

/** The same, for the end of a column's name. */
export function columnUnit({ currency, decimals }: Money): string {
  if (currency === "points") return "points";
  return decimals === 2 ? "cents" : "minor_units";
}

/** Whoever types a fraction of a cent has most likely typed euros or dollars. */
export function fractionAdvice(amount: number, money: Money): string | undefined {
  if (Number.isInteger(amount) || money.decimals === 0) return undefined;
  const meant = Number((amount * 10 ** money.decimals).toPrecision(12));
  const [taken, unit, other] = [amount, 1, meant].map((each) => formatMoney(each, money));
  return `${amount} means ${taken}, since amounts are in units of ${unit}. For ${other}, type ${meant}.`;
}

/** A box for an amount in the minor unit. It shows the unit, and below it what the amount comes to. */
export function amountField(
  form: Form,
  path: string,
  label: string,
  money: Money,
  options: FieldOptions = {},
): TemplateResult {
  const amount = valueAt(form.study, path) ?? options.placeholder;
  const hint = typeof amount === "number" ? formatAmount(amount, money) : undefined;
  const unit = money.currency === "points" ? "points" : `× ${formatMoney(1, money)}`;
  const advice =
    typeof amount === "number" && !options.placeholder && fractionAdvice(amount, money);
  // A phone's decimal keypad has no minus sign.
  return html`${form.number(path, label, { hint, unit, inputmode: undefined, ...options })}
  ${advice ? html`<p class="fault unfilled fraction" role="status">${advice}</p>` : nothing}`;
}
