import type { StudyFile } from "consonance";
import { saveFile } from "consonance/elements";
import { html, type TemplateResult } from "lit";

const HANDED_STUDY = "consonance/handed-study";
const DESIGNER = "../design/";

export function downloadStudy(study: StudyFile): TemplateResult {
  saveFile("study.json", "application/json", `${JSON.stringify(study)}\n`);
  return html`Saved as study.json. Open that file in
    <a href=${DESIGNER} target="_blank">the designer</a>.`;
}

/** Opens the designer in a new tab, so that the lab keeps its file. Returns what to tell the user. */
export function handOver(study: StudyFile): TemplateResult {
  try {
    sessionStorage.setItem(HANDED_STUDY, JSON.stringify(study));
  } catch {
    return html`This browser’s storage is blocked or full. ${downloadStudy(study)}`;
  }
  // A tab that has an opener starts with a copy of its session storage.
  const designer = open(DESIGNER);
  if (!designer) {
    sessionStorage.removeItem(HANDED_STUDY);
    return html`This browser blocked the new tab. ${downloadStudy(study)}`;
  }
  // Left here, it would replace a draft whenever this tab goes to the designer.
  designer.addEventListener("load", () => sessionStorage.removeItem(HANDED_STUDY));
  return html`The designer is open in a new tab.`;
}
