import { html, type TemplateResult } from "lit";
import type { PhaseReport } from "../../engine/index.js";
import { keptWords, versionHeading, versionsOf } from "./boundaries.js";
import type { GameWords } from "./context.js";

/** How often each version of a real model erred. It has no boundary to show. */
export function modelErrors(words: GameWords, phases: PhaseReport[]): TemplateResult {
  const versions = versionsOf(phases);
  const panel = (phase: PhaseReport): TemplateResult => {
    const { counts, rounds, compatibility } = phase;
    return html`<div class="boundary">
      ${versionHeading(words, versions, phase)}
      <p class="rule">
        ${words.text("reveal.cases", { wrong: counts.insideWrong, count: rounds })}
      </p>
      <p class="counts">
        ${compatibility === null ? words.text("reveal.noRule") : keptWords(words, compatibility)}
      </p>
    </div>`;
  };
  return html`<div class="boundaries">${versions.map(panel)}</div>`;
}
