import type { ArmResults } from "consonance";
import { html, type TemplateResult } from "lit";
import { type Analysis, byArm, panel, percent } from "../../forms/results/index.js";

export function dropout(analysis: Analysis): TemplateResult {
  return html`<section>
    <h2>Who left</h2>
    <div class="panels">
      ${panel(analysis, {
        name: "dropout",
        title: "Dropout",
        note: "Those who quit or vanished are in no other figure.",
        rows: byArm((arm) => arm.dropout.rate),
        format: percent,
      })}
      ${leavers(analysis.results.arms)}
    </div>
  </section>`;
}

function leavers(arms: ArmResults[]): TemplateResult {
  const hasUpdate = arms.some(({ updateRounds }) => updateRounds.length > 0);
  const columns = Object.entries({
    started: "Started",
    quit: "Quit",
    vanished: "Vanished",
    ...(hasUpdate && { afterUpdate: "After update" }),
  }) as [Exclude<keyof ArmResults["dropout"], "rate">, string][];
  return html`<figure>
    <figcaption>
      <h3>How they left</h3>
      <p class="small">Someone who vanished is known only up to their last checkpoint.</p>
    </figcaption>
    <div class="scrolls" tabindex="0" role="group" aria-label="How they left">
      <table>
        <thead>
          <tr>
            <td></td>
            ${columns.map(([, name]) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${arms.map(
            ({ name, dropout }) =>
              html`<tr>
                <th scope="row">${name}</th>
                ${columns.map(([key]) => html`<td>${dropout[key]}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
  </figure>`;
}
