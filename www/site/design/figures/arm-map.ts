import type { PhaseReport } from "consonance";
import { formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Survey, SurveyedArm } from "../survey.js";

/** A phase as a bar as long as its rounds. Only an update that brings new errors gets the accent. */
function bar({ rounds, accuracy, update, compatibility }: PhaseReport, isShared: boolean): unknown {
  const breaks = compatibility === null ? update === "incompatible" : compatibility < 1;
  const kind = isShared ? "shared" : !update ? "" : breaks ? "breaks" : "keeps";
  const score = html`<span>compatibility ${Number(compatibility?.toFixed(2))}</span>`;
  return html`<span class="stretch ${kind}" style=${styleMap({ flexGrow: rounds })}>
    <b>${formatPercent(accuracy, 0)}</b>
    ${compatibility === null ? html`<span>${rounds} rounds</span>` : score}
  </span>`;
}

/** Every arm's phases side by side, with Marvin's accuracy in each. */
export function armMap(
  { arms, outline }: Survey,
  shared: number,
  isCurrent: boolean,
): TemplateResult {
  const longest = Math.max(...outline.arms.map(({ rounds }) => rounds));
  const row = ({ name, phases }: SurveyedArm, at: number): TemplateResult => {
    const rest = longest - (outline.arms[at]?.rounds ?? longest);
    return html`<dt>${name}</dt>
      <dd>
        ${phases.map((phase, at) => bar(phase, at < shared && !phase.update))}
        ${rest ? html`<span style=${styleMap({ flexGrow: rest })}></span>` : nothing}
      </dd>`;
  };
  return html`<figure class="arm-map ${isCurrent ? "" : "outdated"}">
    <dl>${arms.map(row)}</dl>
    <figcaption class="hint">
      ${
        isCurrent
          ? `Marvin’s accuracy over ${longest} rounds. Below a compatibility of 1, an update brings new errors.`
          : "The last version that was possible."
      }
    </figcaption>
  </figure>`;
}
