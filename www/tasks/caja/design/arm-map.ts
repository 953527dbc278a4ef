import type { ArmOutline, PhaseReport, StudyOutline } from "consonance";
import { formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";

const SCORES = "Below a compatibility of 1, an update brings new errors.";

/** A phase as a bar as long as its rounds. Only an update that brings new errors gets the accent. */
function bar(phase: PhaseReport): unknown {
  const { rounds, accuracy, update, compatibility, bringsNewErrors: breaks } = phase;
  const kind = !update ? "" : breaks ? "breaks" : "keeps";
  const score = `compatibility ${Number(compatibility?.toFixed(3))}`;
  return html`<span class="stretch ${kind}" style=${styleMap({ flexGrow: rounds })}>
    <b>${formatPercent(accuracy, 0)}</b>
    <span
      >${compatibility === null ? `${rounds} rounds${breaks ? ", new errors" : ""}` : score}</span
    >
  </span>`;
}

/** Every arm's phases side by side, with Marvin's accuracy in each. */
export function armMap({ arms }: StudyOutline, isCurrent: boolean): TemplateResult {
  const longest = Math.max(...arms.map(({ rounds }) => rounds));
  const hasScores = arms.some(({ phases }) => phases.some((each) => each.compatibility !== null));
  const row = ({ name, phases, rounds }: ArmOutline): TemplateResult => {
    const rest = longest - rounds;
    return html`<dt>${name}</dt>
      <dd>
        ${phases.map(bar)}
        ${rest ? html`<span style=${styleMap({ flexGrow: rest })}></span>` : nothing}
      </dd>`;
  };
  return html`<figure class="arm-map ${isCurrent ? "" : "outdated"}">
    <dl>${arms.map(row)}</dl>
    <figcaption class="hint">
      ${
        isCurrent
          ? `Marvin’s accuracy over ${longest} rounds. ${hasScores ? SCORES : ""}`
          : "The last version that was possible."
      }
    </figcaption>
  </figure>`;
}
