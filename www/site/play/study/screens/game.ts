import type { ActionDetail } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import type { Visit } from "../visit.js";
import { primary, type Screen, secondary } from "./parts.js";

const board = createRef<HTMLElement>();
const dialog = createRef<HTMLDialogElement>();

function quitting(visit: Visit): TemplateResult {
  return html`<p class="quit">${secondary("Stop taking part", () => dialog.value?.showModal())}</p>
    <dialog ${ref(dialog)} aria-labelledby="quit-title" @close=${() => board.value?.focus()}>
      <h2 id="quit-title">Stop taking part?</h2>
      <p>
        Your choices so far will be kept. You will not count as having finished, and you cannot
        start again.
      </p>
      <p class="actions">
        ${primary("Keep playing", () => dialog.value?.close())}
        ${secondary("Stop now", () => visit.quit())}
      </p>
    </dialog>`;
}

export const game = (visit: Visit): Screen => ({
  name: "game",
  title: "The game",
  body: html`<consonance-game
      ${ref(board)}
      class=${visit.progress.study.showHistory ? "with-history" : ""}
      .study=${visit.progress.study}
      .run=${visit.run}
      @game-action=${({ detail }: CustomEvent<ActionDetail>) => visit.played(detail.record)}
      @game-end=${() => visit.endGame()}
    ></consonance-game>
    ${visit.run?.view().done ? nothing : quitting(visit)}`,
});
