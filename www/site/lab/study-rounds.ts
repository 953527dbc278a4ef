import { CASE_NAMES, type CaseQuota, type Comparison, type Counts } from "consonance";
import {
  CASE_LABELS,
  type Experiment,
  formatCount,
  formatPercent,
  type Update,
} from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { numberField } from "../../forms/index.js";
import type { Drawn } from "./study-draft.js";

/** With fewer rounds that differ, the two arms are nearly one. */
const FEW_DIFFERING = 5;
const NO_ROUNDS: CaseQuota = { stillRight: 0, fixed: 0, newlyWrong: 0, stillWrong: 0 };

export function quotaFields(
  quota: CaseQuota | undefined,
  available: Counts,
  onChange: (quota: CaseQuota) => void,
): TemplateResult {
  const field = (name: keyof CaseQuota): TemplateResult =>
    html`<div>
      ${numberField(CASE_LABELS[name], quota?.[name], (count = 0) => onChange({ ...NO_ROUNDS, ...quota, [name]: count }))}
      <small>${formatCount(available[name])} available in all</small>
    </div>`;
  return html`<div class="quota">${CASE_NAMES.map(field)}</div>`;
}

/** How each model does in the drawn rounds, and whether the arms differ enough to be told apart. */
export function roundFigures(
  drawn: Drawn,
  [experiment, update]: [Experiment, Update],
): TemplateResult {
  const { inRounds, quota, differing, differingAtRandom } = drawn;
  const rounds = CASE_NAMES.reduce((sum, name) => sum + quota[name], 0);
  const row = (
    title: string,
    side: "old" | "new",
    here: Comparison,
    { comparison }: Update,
  ): TemplateResult =>
    html`<tr>
      <th scope="row">${title}</th>
      <td><b>${formatPercent(here[side].accuracy)}</b></td>
      <td>${formatPercent(comparison[side].accuracy)}</td>
      <td>${side === "new" ? here.counts.newlyWrong : nothing}</td>
    </tr>`;
  return html`<table class="in-rounds">
      <thead>
        <tr>
          <td></td>
          <th scope="col">Accuracy in these rounds</th>
          <th scope="col">On all held-out rows</th>
          <th scope="col">Rounds newly wrong</th>
        </tr>
      </thead>
      <tbody>
        ${row("Old model", "old", inRounds[0], experiment.plain)}
        ${row("Plain update", "new", inRounds[0], experiment.plain)}
        ${row("With dissonance", "new", inRounds[1], update)}
      </tbody>
    </table>
    <p class="differing" role="status">
      The arms get different advice in <b>${differing} of the ${formatCount(rounds)} rounds</b>
      after the update. Drawn at random, about ${differingAtRandom.toFixed(1)} would differ.
    </p>
    ${differing < FEW_DIFFERING ? sameArmsWarning(differing) : nothing}`;
}

function sameArmsWarning(differing: number): TemplateResult {
  return html`<p class="same-arms" role="alert">
    <b
      >${differing === 0 ? "The two arms are the same game, so this study can find nothing." : "The two arms are almost the same game, so this study is unlikely to find anything."}</b
    >
    Raise λ, try another dissonance, or draw more fixed and newly wrong cases.
  </p>`;
}
