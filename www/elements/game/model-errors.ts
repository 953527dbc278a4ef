import { html, type TemplateResult } from "lit";
import type { PhaseReport } from "../../engine/index.js";
import { keptWords, versionsOf, versionTitle } from "./boundaries.js";
import { percent } from "./words.js";

/** How often each version of a real model erred. It has no boundary to show. */
export function modelErrors(phases: PhaseReport[]): TemplateResult {
  const versions = versionsOf(phases);
  const panel = (
    { accuracy, counts, rounds, compatibility }: PhaseReport,
    at: number,
  ): TemplateResult =>
    html`<div class="boundary">
      <p class="when">${versionTitle(versions, at)} · ${percent(accuracy)} accurate</p>
      <p class="rule">Wrong on ${counts.insideWrong} of ${rounds} cases</p>
      <p class="counts">
        ${compatibility === null ? "A real model’s errors follow no set rule." : keptWords(compatibility)}
      </p>
    </div>`;
  return html`<div class="boundaries">${versions.map(panel)}</div>`;
}
