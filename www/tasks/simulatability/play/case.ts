import type { Cases, ShownExplanation, View } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { bold } from "../../../messages/marks.js";
import type { Words } from "../../../messages/words.js";
import type english from "../messages/en.js";

export type QuizWords = Words<typeof english>;

/** One round, with all that is needed to word it. */
export interface Round {
  view: View;
  cases: Cases;
  words: QuizWords;
}

export const answerWords = (cases: Cases, isPositive: boolean): string =>
  isPositive ? cases.positive : cases.negative;

const cellWords = (words: QuizWords, cell = ""): string => cell || words.text("case.missing");

/** A case's facts. One that an edit changes shows its old value and its new one. */
export function caseTable({ view, words }: Round, edited: string[] | null): TemplateResult {
  const row = (name: string, at: number): TemplateResult => {
    const value = view.object[name];
    const isChanged = (edited?.[at] ?? value) !== value;
    const [before, after] = [cellWords(words, value), cellWords(words, edited?.[at])];
    const change = html`<span aria-hidden="true">
        <s><bdi>${before}</bdi></s>
        <span class="after"
          ><span class="arrow">→</span> <b><bdi>${after}</bdi></b></span
        >
      </span>
      <span class="visually-hidden">${words.text("case.change", { before, after })}</span>`;
    return html`<tr class=${isChanged ? "changed" : ""}>
      <th scope="row"><bdi>${name}</bdi></th>
      <td>${isChanged ? change : html`<bdi>${before}</bdi>`}</td>
    </tr>`;
  };
  return html`<table class="case" aria-label=${words.text("case.label")}>
    ${view.features.map(row)}
  </table>`;
}

function bars({ view, cases, words }: Round, { reasons, weights = [] }: ShownExplanation): unknown {
  const names = [
    ...reasons.map(
      (name) => html`<bdi>${name}</bdi> <b><bdi>${cellWords(words, view.object[name])}</bdi></b>`,
    ),
    words.text("why.others"),
    words.text("why.start"),
  ];
  const bar = (size: number, at: number): TemplateResult => {
    const weight = words.signed(size);
    const answer = answerWords(cases, size > 0);
    return html`<li>
      <span>${names[at]}</span>
      <span class="weight">
        <bdi aria-hidden="true">${weight}</bdi>
        <span class="visually-hidden"
          >${size ? words.text("why.toward", { weight, answer }) : weight}</span
        >
      </span>
      <span class="track">
        <i
          class=${size > 0 ? "up" : "down"}
          .style=${`width: ${Math.min(100, Math.abs(size)) / 2}%`}
        ></i>
      </span>
    </li>`;
  };
  return html`<p class="poles" aria-hidden="true">
      <span><span class="arrow">←</span> <bdi>${cases.negative}</bdi></span>
      <span><bdi>${cases.positive}</bdi> <span class="arrow">→</span></span>
    </p>
    <ul class="bars">
      ${weights.map(bar)}
    </ul>
    <p class="small">${words.text("why.bars")}</p>`;
}

function rule({ view, cases, words }: Round, shown: ShownExplanation): unknown {
  const { reasons, precision = 0, hiddenConditions = 0 } = shown;
  const count = reasons.length + hiddenConditions;
  const values = {
    answer: answerWords(cases, view.advice === "positive"),
    share: words.percent(precision),
  };
  const mark = (text: string, name: string): unknown => (name === "answer" ? bold(text) : text);
  if (count === 0) return html`<p>${words.parts("why.always", values, mark)}</p>`;
  return html`<p>${words.parts("why.rule", { ...values, count }, mark)}</p>
    <ul class="conditions">
      ${reasons.map((condition) => html`<li><bdi>${condition}</bdi></li>`)}
      ${hiddenConditions ? html`<li>${words.text("why.hidden", { count: hiddenConditions })}</li>` : nothing}
    </ul>`;
}

export function explanation(round: Round, shown: ShownExplanation): TemplateResult {
  return html`<div class="why">
    <h3>${round.words.text("why.title")}</h3>
    ${shown.precision === undefined ? bars(round, shown) : rule(round, shown)}
  </div>`;
}
