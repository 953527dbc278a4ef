import type { ArmFile, Quiz } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { amountField, unitOf } from "../../../forms/amounts.js";
import { idOf } from "../../../forms/paths.js";
import { wordingFields } from "../../cases.js";
import type { DesignContext } from "../../design.js";

function whatItShows({ explanations: [first] = [] }: ArmFile): string {
  if (!first) return "No explanations: the control for practice";
  return first.precision === undefined ? "Bars for the strongest columns" : "A rule";
}

/** A study of explanations. Its cases are drawn already, so only its words, arms and pay change. */
export function questionsStep({ form, money, preview }: DesignContext): TemplateResult {
  const { examples, forward, counterfactual, hiddenColumns } = form.study.quiz as Quiz;
  const part = (name: string, count: number, pre: string, post: string): TemplateResult =>
    html`<tr>
      <th scope="row">${count} ${name}</th>
      <td>${pre}</td>
      <td>${post}</td>
    </tr>`;
  const arm = (each: ArmFile, at: number): TemplateResult =>
    html`<div id=${idOf(`arms[${at}]`)} class="card" @focusin=${() => preview({ arm: at })}>
      <div class="card-head">
        ${form.text(`arms[${at}].name`, `Name of arm ${at + 1}`, { hideLabel: true })}
        <span class="hint">${whatItShows(each)}</span>
        ${each.explanations?.length ? form.remove("arms", at, `arm ${each.name}`) : nothing}
      </div>
    </div>`;
  const hidden = html`<p class="notice">
    The model reads ${hiddenColumns} more column${hiddenColumns === 1 ? "" : "s"} than participants
    see. They are told so, and it limits how well anyone can predict it.
  </p>`;
  return html`
    <p>
      People predict the model’s answers, and then predict them again. Their gain is POST less PRE.
      The cases are balanced over true and false positives and negatives, and half of the edits
      change the answer.
    </p>
    <table class="listed parts">
      <thead>
        <tr>
          <td></td>
          <th scope="col">PRE shows</th>
          <th scope="col">POST adds</th>
        </tr>
      </thead>
      <tbody>
        ${part("examples", examples.length, "Case, answer, true label", "Its explanation")}
        ${part("forward questions", forward.length, "A new case alone", "Nothing")}
        ${part("counterfactual questions", counterfactual.length, "Case, answer, true label, edit", "The unedited case’s explanation")}
      </tbody>
    </table>
    ${hiddenColumns ? hidden : nothing}
    <p class="hint">To use another model or other cases, go to <a href="../lab/">the lab</a>.</p>
    <h3>Each participant is in one arm</h3>
    <div id=${idOf("arms")} class="cards quiz-arms">
      ${form.faultsAt("arms")} ${form.study.arms.map(arm)}
    </div>
    <h3>Words and pay</h3>
    ${wordingFields(form, "The model")}
    <div class="entries pairs">
      ${amountField(form, "quiz.cents", `Bonus for each right answer, in ${unitOf(money)}`, money)}
    </div>
  `;
}
