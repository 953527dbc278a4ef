import type { Cases, ShownExplanation, View } from "consonance";
import { html, nothing, type TemplateResult } from "lit";

export const wordsFor = (cases: Cases, isPositive: boolean): string =>
  isPositive ? cases.positive : cases.negative;

const LAST_BARS = ["All other facts", "Starting point"];

const signed = (weight: number): string =>
  weight > 0 ? `+${weight}` : `${weight}`.replace("-", "−");

/** A case's facts. One that an edit changes shows its old value and its new one. */
export function caseTable({ features, object }: View, edited: string[] | null): TemplateResult {
  const row = (name: string, at: number): TemplateResult => {
    const [before, after = before] = [object[name], edited?.[at]];
    const change = html`<s>${before}</s>
      <span class="after"
        ><span aria-hidden="true">→</span> <span class="visually-hidden">changes to</span>
        <b>${after}</b></span
      >`;
    return html`<tr class=${after === before ? "" : "changed"}>
      <th scope="row">${name}</th>
      <td>${after === before ? before : change}</td>
    </tr>`;
  };
  return html`<table class="case" aria-label="This case">
    ${features.map(row)}
  </table>`;
}

function bars({ reasons, weights = [] }: ShownExplanation, view: View, cases: Cases): unknown {
  const bar = (weight: number, at: number): TemplateResult => {
    const name = reasons[at];
    const toward = weight ? `toward ${wordsFor(cases, weight > 0)}` : "";
    return html`<li>
      <span>
        ${name === undefined ? LAST_BARS[at - reasons.length] : html`${name} <b>${view.object[name]}</b>`}
      </span>
      <span class="weight">${signed(weight)} <span class="visually-hidden">${toward}</span></span>
      <span class="track">
        <i
          class=${weight > 0 ? "up" : "down"}
          .style=${`width: ${Math.min(100, Math.abs(weight)) / 2}%`}
        ></i>
      </span>
    </li>`;
  };
  return html`<p class="poles" aria-hidden="true">
      <span>← ${cases.negative}</span><span>${cases.positive} →</span>
    </p>
    <ul class="bars">
      ${weights.map(bar)}
    </ul>
    <p class="small">
      Each bar pushes toward one answer. The bars are a simplified account of the model, so their
      sum can differ from what it says.
    </p>`;
}

function rule({ reasons, precision = 0 }: ShownExplanation, view: View, cases: Cases): unknown {
  const outcome = html`the model says <b>${wordsFor(cases, view.advice === "positive")}</b> about
    ${Math.round(100 * precision)}% of the time.`;
  if (reasons.length === 0) return html`<p>Whatever the facts, ${outcome}</p>`;
  return html`<p>Whenever ${reasons.length > 1 ? "all of these hold" : "this holds"},</p>
    <ul class="conditions">
      ${reasons.map((condition) => html`<li>${condition}</li>`)}
    </ul>
    <p>${outcome}</p>`;
}

export function explanation(shown: ShownExplanation, view: View, cases: Cases): TemplateResult {
  return html`<div class="why">
    <h3>Why it says so</h3>
    ${shown.precision === undefined ? bars(shown, view, cases) : nothing}
    ${shown.precision === undefined ? nothing : rule(shown, view, cases)}
  </div>`;
}
