import { html, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import type { Cases, PlayedRound, View } from "../../engine/index.js";
import { adviceWords } from "./words.js";

/** A field with a longer name or value gets twice the width. */
const NARROW_LETTERS = 16;

/** Lets a name such as horizontalPole or credit_limit wrap between its words. */
export const breakable = (name: string): unknown =>
  join(name.split(/(?<=[a-z])(?=[A-Z])|(?<=_)/), html`<wbr />`);

export const longest = (texts: string[]): string =>
  texts.reduce((most, text) => (text.length > most.length ? text : most), "");

/** A real case in words alone: a column that is called color or shape means nothing to draw. */
export function caseCard({ object }: View, { columns, rows }: Cases): TemplateResult {
  const field = (name: string, at: number): TemplateResult => {
    const widest = longest(rows.map(({ values }) => values[at] ?? ""));
    return html`<div class=${Math.max(name.length, widest.length) > NARROW_LETTERS ? "wide" : ""}>
      <dt>${breakable(name)}</dt>
      <dd data-longest=${widest}><span>${object[name]}</span></dd>
    </div>`;
  };
  return html`<div class="card" role="group" aria-label="This case">
    <dl class=${columns.length > 6 ? "dense" : ""}>${columns.map(field)}</dl>
  </div>`;
}

/** Real cases seldom repeat, so they are listed and not tallied. The latest comes first. */
export function pastCases(title: string, rounds: PlayedRound[], cases: Cases): TemplateResult {
  const hasAdvice = rounds.some(({ advice }) => advice !== null);
  const row = ({ object, advice }: PlayedRound): TemplateResult =>
    html`<tr>
      ${hasAdvice ? html`<td>${adviceWords(advice, cases)}</td>` : null}
      ${cases.columns.map((name) => html`<td>${object[name]}</td>`)}
    </tr>`;
  return html`<table class="past" tabindex="0" aria-label="${title} these cases">
    <thead>
      <tr>
        ${hasAdvice ? html`<th scope="col">He said</th>` : null}
        ${cases.columns.map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rounds.toReversed().map(row)}
    </tbody>
  </table>`;
}
