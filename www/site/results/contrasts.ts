import type { Contrast } from "consonance";
import { saveCsv } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { menu } from "../../forms/index.js";
import { decimal, formatOf, namedFor, stacked } from "../../forms/results/index.js";
import type { Analysed } from "./analysis.js";
import { comparedMeasures } from "./findings.js";
import { set } from "./state/changes.js";
import type { Workspace } from "./workspace.js";

const pValue = (p: number | null): string =>
  p === null ? "n/a" : p < 0.001 ? "< 0.001" : p.toFixed(3);

export function contrasts(
  workspace: Workspace,
  analysis: Analysed,
): TemplateResult | typeof nothing {
  const { results, open, uncut } = analysis;
  const { contrasts: pairs, measure, kind } = results;
  if (pairs.length === 0) return nothing;
  const labels = comparedMeasures(analysis);
  const measures = Object.entries(labels).map(([name, own]) => [name, own?.label ?? name] as const);
  const format = labels[measure]?.format ?? formatOf(results, measure);
  const row = ({ arms, difference, effectSize, p, holmP }: Contrast): TemplateResult =>
    html`<tr>
      <th scope="row">${arms[0]} <span class="small">vs</span> ${arms[1]}</th>
      <td>${stacked(difference, format)}</td>
      ${
        p === null
          ? html`<td colspan="3" class="small why">${difference.reason}</td>`
          : html`<td>${stacked(effectSize, decimal)}</td>
              <td>${pValue(p)}</td>
              <td><b>${pValue(holmP)}</b></td>`
      }
    </tr>`;
  const save = async (): Promise<void> =>
    saveCsv(namedFor(kind, "contrasts.csv"), [
      "measure arm less difference low high hedges_g g_low g_high test p holm_p".split(" "),
      ...(await uncut()).contrasts.map(({ arms, difference, effectSize, test, p, holmP }) => [
        measure,
        ...arms,
        ...[difference, effectSize].flatMap(({ value, low, high }) => [value, low, high]),
        test,
        p,
        holmP,
      ]),
    ]);
  const permutes = pairs.some(({ test }) => test === "permutation");

  return html`<section class="contrasts">
    <h2>${open.task.question ?? "Do the arms differ?"}</h2>
    <div class="actions">
      ${menu("Compare", measures, measure, (measure) => workspace.change(set({ measure })))}
      <button class="quiet" aria-label="Download contrasts as CSV" @click=${save}>↓ CSV</button>
    </div>
    <div class="scrolls" tabindex="0" role="group" aria-label="Contrasts">
      <table>
        <thead>
          <tr>
            <td></td>
            ${["Difference", "Hedges’ g", "p", "p, corrected"].map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${pairs.map(row)}
        </tbody>
      </table>
    </div>
    <p class="small">
      A difference is the first arm’s mean minus the second’s.
      ${permutes ? "Permutation tests, which drop the bottom quartile again each time." : "Welch’s tests."}
      Holm’s correction covers these pairs, but not a look at several measures.
    </p>
  </section>`;
}
