import { html, type TemplateResult } from "lit";
import type { Visit } from "../visit.js";
import { primary, prose, saveButton, secondary } from "./parts.js";

function contact(visit: Visit): TemplateResult {
  const { words, progress } = visit;
  if (progress.study.recruiter.kind === "prolific")
    return html`<p>${words.text("handIn.prolific")}</p>`;
  return html`<details class="reread contact">
    <summary>${words.text("handIn.contact")}</summary>
    ${prose(visit, "consent")}
  </details>`;
}

/** The last record as a file and as text, for the participant to pass on. */
export function handIn(visit: Visit): TemplateResult {
  const { progress, recovery, words } = visit;
  const subject = visit.state === "withdrawn" ? "notice" : "handIn";
  const taken = (): void => visit.noteHandedOver();
  const select = (event: Event): void => (event.target as HTMLTextAreaElement).select();
  const copy = async (): Promise<void> => {
    const say = (text: string): void => document.querySelector("#copied")?.replaceChildren(text);
    try {
      await navigator.clipboard.writeText(recovery);
      taken();
      say(words.text("handIn.copied"));
    } catch {
      say(words.text("handIn.notCopied"));
    }
  };
  return html`<div class="card hand-in">
      <p class="actions">
        ${saveButton(words.text(`${subject}.save`), progress.record, primary, taken)}
        ${secondary(words.text(`${subject}.copy`), copy)}
      </p>
      <label class="field">
        <span>${words.text("handIn.label")}</span>
        <textarea
          rows="3"
          dir="ltr"
          readonly
          .value=${recovery}
          @focus=${select}
          @copy=${taken}
        ></textarea>
      </label>
      <p id="copied" role="status"></p>
    </div>
    ${contact(visit)}`;
}
