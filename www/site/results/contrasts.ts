import type { Contrast, Measure, Results } from "consonance";
import { saveCsv } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { menu } from "../../forms/index.js";
import type { ResultsPage } from "./page.js";
import { type Limits, shown } from "./shown.js";
import { comparedRounds, decimal, FORMATS, stacked, withInterval } from "./words.js";

const pValue = (p: number | null): string =>
  p === null ? "n/a" : p < 0.001 ? "< 0.001" : p.toFixed(3);

const OF_A_QUIZ: [Measure, string][] = [
  ["forwardGain", "Forward gain"],
  ["counterfactualGain", "Counterfactual gain"],
  ["forwardPost", "Forward accuracy in POST"],
  ["counterfactualPost", "Counterfactual accuracy in POST"],
];

export function contrasts(
  page: ResultsPage,
  results: Results,
  isQuiz: boolean,
): TemplateResult | typeof nothing {
  const { contrasts: pairs, measure, kind } = results;
  if (pairs.length === 0) return nothing;
  const after = comparedRounds(results);
  const measures: [Measure, string][] = [
    ["comparedScore", after ? `Score${after}` : "Final score"],
    ...(after ? [["score", "Final score"] as [Measure, string]] : []),
    ["normalisedScore", "Share of the optimal score"],
    ["overReliance", "Over-reliance"],
    ["underReliance", "Under-reliance"],
    ["dip", "The dip"],
  ];
  const limits: Limits | undefined = /(Reliance|Post)$/.test(measure) ? [-1, 1] : undefined;
  const row = ({ arms, difference, effectSize, p, holmP }: Contrast): TemplateResult => {
    const pair = results.arms.filter(({ name }) => arms.includes(name));
    const people = Math.min(...pair.map((arm) => arm.measures[measure].count));
    return html`<tr>
      <th scope="row">${arms[0]} <span class="small">vs</span> ${arms[1]}</th>
      <td>${stacked(withInterval(shown(difference, limits, people), FORMATS[measure]))}</td>
      ${
        p === null
          ? html`<td colspan="3" class="small why">${difference.reason}</td>`
          : html`<td>${stacked(withInterval(shown(effectSize, undefined, people), decimal))}</td>
              <td>${pValue(p)}</td>
              <td><b>${pValue(holmP)}</b></td>`
      }
    </tr>`;
  };
  const save = (): Promise<void> =>
    saveCsv(`${kind === "simulated" ? "simulated-" : ""}contrasts.csv`, [
      "measure arm less difference low high hedges_g g_low g_high test p holm_p".split(" "),
      ...pairs.map(({ arms, difference, effectSize, test, p, holmP }) => [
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
    <h2>${isQuiz ? "Do explanations beat practice?" : "Do the arms differ?"}</h2>
    <div class="actions">
      ${menu("Compare", isQuiz ? OF_A_QUIZ : measures, measure, (measure) => page.choose({ measure }))}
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
