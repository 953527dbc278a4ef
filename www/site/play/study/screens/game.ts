import { html, nothing, type TemplateResult } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Visit } from "../visit.js";
import { primary, type Screen, secondary } from "./parts.js";

const dialog = createRef<HTMLDialogElement>();

function quitting(visit: Visit): TemplateResult {
  return html`<p class="quit">${secondary("Stop taking part", () => dialog.value?.showModal())}</p>
    <dialog
      ${ref(dialog)}
      aria-labelledby="quit-title"
      @close=${() => document.querySelector<HTMLElement>(".rounds")?.focus()}
    >
      <h2 id="quit-title">Stop taking part?</h2>
      <p>
        Your choices so far will be kept. You will not count as having finished, and you cannot
        start again.
      </p>
      <p class="actions">
        ${primary(visit.progress.study.quiz ? "Keep going" : "Keep playing", () => dialog.value?.close())}
        ${secondary("Stop now", () => visit.quit())}
      </p>
    </dialog>`;
}

export const game = (visit: Visit): Screen => ({
  name: "game",
  title: `The ${visit.kind.step.toLowerCase()}`,
  body: html`${visit.kind.rounds(visit)} ${visit.run?.view().done ? nothing : quitting(visit)}`,
});
