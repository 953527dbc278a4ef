import type { StudyOutline } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { problem, singleClick } from "../../forms/index.js";
import type { Draft } from "./draft.js";
import type { Fault } from "./faults.js";
import type { Work } from "./state.js";

/** What the researcher should know about the draft itself, on every step. */
export function notices(draft: Draft, outline?: StudyOutline<unknown>): TemplateResult {
  const { setAside, exported } = draft.state;
  const unstored = html`<p class="notice">
    This browser will not store the draft, so a reload loses it. Save study.json to keep it.
  </p>`;
  const earlier = (work: Work): TemplateResult =>
    html`<div class="notice actions">
      <span>Your earlier draft, <b>${work.study.name || "untitled"}</b>, is set aside.</span>
      <button @click=${singleClick(() => draft.bringBack(work))}>Bring it back</button>
      <button class="quiet" @click=${singleClick(() => draft.discard(work))}>Discard it</button>
    </div>`;
  const isAnotherGame = exported && outline && exported.identity !== outline.identity;
  const anotherGame = html`<div class="notice actions">
    <span>
      <b>The game differs from the one in ${exported?.fileName}.</b> That makes it a new study,
      which will not accept that one’s records. Keep that zip for them, and publish this one in
      another folder.
    </span>
    <button @click=${singleClick(() => draft.record({ exported: undefined }))}>
      I mean it to be a new study
    </button>
  </div>`;
  const building = html`<p class="notice building">
    ${draft.building?.start.activity}
    <progress
      aria-label="Work done"
      max=${draft.building?.progress?.total ?? 1}
      value=${draft.building?.progress?.done ?? 0}
    ></progress>
  </p>`;
  return html`<div class="notices" aria-live="polite">
    ${draft.refusal ? problem(draft.refusal) : nothing} ${draft.isStored ? nothing : unstored}
    ${draft.building?.start.activity ? building : nothing} ${isAnotherGame ? anotherGame : nothing}
    ${setAside.map(earlier)}
  </div>`;
}

/** Faults, each with a link to its field. */
export function faultList(faults: Fault[], goTo: (fault: Fault) => void): TemplateResult {
  const line = (fault: Fault): TemplateResult => {
    const follow = (event: Event): void => {
      event.preventDefault();
      goTo(fault);
    };
    return html`<li class="fault ${fault.isUnfilled ? "unfilled" : "impossible"}">
      <a href="#${fault.step}" @click=${follow}>${fault.place}</a>: ${fault.message}
    </li>`;
  };
  return html`<ul class="fault-list">
    ${faults.map(line)}
  </ul>`;
}
