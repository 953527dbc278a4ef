import { formatDollars } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { exitFor, isRecruited, type Outcome } from "../recruiter.js";
import type { Visit } from "../visit.js";
import { primary, prose, saveButton, type Screen, secondary, wayOut } from "./parts.js";

function leave(visit: Visit, outcome: Outcome): TemplateResult {
  const { study, participant } = visit.progress;
  if (visit.isPreview) return html`<p>A preview gives no completion code and no return link.</p>`;
  if (visit.hasQuit && study.recruiter.kind === "prolific")
    return html`<p>There is no completion code. Please return your submission on Prolific.</p>`;
  const exit = visit.hasQuit ? undefined : exitFor(study.recruiter, outcome, participant);
  if (!exit && visit.progress.record && !visit.outbox.isSafe)
    return html`<p>Once the researcher has your answers, you can close this page.</p>`;
  return wayOut(exit);
}

/** With no id in the link, only this tells one person at a computer from the next. */
function nextParticipant(visit: Visit): unknown {
  if (visit.isPreview || isRecruited(visit.progress.study.recruiter)) return nothing;
  // The browser's own question would come too late, with the visit already set aside.
  const startAgain = (): void => {
    const question = "These answers have not been handed in. Start again all the same?";
    if (!visit.isUndelivered || confirm(question)) visit.makeWayForNext();
  };
  return html`<p class="quit">${secondary("Start again as a different person", startAgain)}</p>`;
}

export const declined = (visit: Visit): Screen => ({
  name: "declined",
  title: "You have chosen not to take part",
  body: html`<p>Thank you for considering it. Nothing about you has been recorded.</p>
    ${leave(visit, "noConsent")}
    <p class="quit">${secondary("Back to the consent form", () => visit.go("consent"))}</p>`,
});

export const failedCheck = (visit: Visit): Screen => ({
  name: "failed-check",
  title: "This study ends here",
  body: html`<p>
      Some answers were still wrong at the second try, so you cannot go on to the
      ${visit.kind.step.toLowerCase()}. Thank you for your time.
    </p>
    ${leave(visit, "failedCheck")} ${nextParticipant(visit)}`,
});

export const debrief = (visit: Visit): Screen => ({
  name: "debrief",
  title: "About this study",
  body: html`<p class="remaining">
      <b>One step remains.</b> Choose Finish below before you close this page.
      ${visit.isUndelivered ? "Your answers have not reached the researcher yet." : nothing}
    </p>
    ${prose(visit.progress.study.texts.debrief)}
    <p class="actions">${primary("Finish", () => visit.go("end"))}</p>`,
});

function contact({ progress: { study } }: Visit): TemplateResult {
  if (study.recruiter.kind === "prolific") {
    return html`<p>
      To reach the researcher, use <b>Prolific’s messages</b>: copy the text above, and paste it
      into a message about this study.
    </p>`;
  }
  return html`<details class="reread contact">
    <summary>How to reach the researcher: see the consent form</summary>
    ${prose(study.texts.consent)}
  </details>`;
}

function handIn(visit: Visit): TemplateResult {
  const { progress, recovery } = visit;
  const taken = (): void => visit.noteHandedOver();
  const select = (event: Event): void => (event.target as HTMLTextAreaElement).select();
  const copy = async (): Promise<void> => {
    const say = (words: string): void => document.querySelector("#copied")?.replaceChildren(words);
    try {
      await navigator.clipboard.writeText(recovery);
      taken();
      say("Copied. Paste it into a message to the researcher.");
    } catch {
      say("This browser would not copy it. Select the text, and copy it yourself.");
    }
  };
  return html`<div class="card hand-in">
      <p class="actions">
        ${saveButton(progress.record, primary, taken)} ${secondary("Copy them as text", copy)}
      </p>
      <label class="field">
        <span>The same answers, as text for a message</span>
        <textarea rows="3" readonly .value=${recovery} @focus=${select} @copy=${taken}></textarea>
      </label>
      <p id="copied" role="status"></p>
    </div>
    ${contact(visit)}`;
}

function finalScore({ hasQuit, run }: Visit): unknown {
  if (hasQuit || !run) return nothing;
  const { balance } = run.view();
  return html`Your final score is <b>${formatDollars(balance)}</b>.
    ${balance < 0 ? "A score below zero costs you nothing." : nothing}`;
}

const sending = (): Screen => ({
  name: "sending",
  title: "Saving your answers",
  body: html`<p>Please keep this page open. It can take up to a minute.</p>
    <progress aria-label="Saving"></progress>`,
});

const fallback = (visit: Visit): Screen => ({
  name: "fallback",
  title: "Your answers could not be sent",
  body: html`<p>They are not lost. Check your connection, and try again.</p>
    <p class="actions">${secondary("Try sending again", () => visit.deliver())}</p>
    <h2>If that does not work</h2>
    <p>Send your answers to the researcher yourself, before you leave.</p>
    ${handIn(visit)} ${leave(visit, "failedUpload")} ${nextParticipant(visit)}`,
});

export function end(visit: Visit): Screen {
  const { outbox, progress, isPreview, hasQuit } = visit;
  if (visit.isSending) return sending();
  if (outbox.hasUploads && !outbox.isSafe) return fallback(visit);

  const score = finalScore(visit);
  if (!outbox.hasUploads && !isPreview) {
    return {
      name: "hand-in",
      title: "Hand in your answers",
      body: html`<p>${score} Nothing has been sent: please give your answers to the researcher.</p>
        ${handIn(visit)} ${leave(visit, "complete")} ${nextParticipant(visit)}`,
    };
  }
  const wantsFile = progress.study.destinations.some(({ kind }) => kind === "download");
  return {
    name: hasQuit ? "stopped" : "complete",
    title: hasQuit ? "You have stopped taking part" : "Thank you for taking part",
    body: html`<p>${score} ${isPreview ? nothing : "Your answers are saved."}</p>
      ${wantsFile && !isPreview ? html`<p class="actions">${saveButton(progress.record)}</p>` : nothing}
      ${leave(visit, "complete")} ${nextParticipant(visit)}`,
  };
}
