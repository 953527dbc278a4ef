import { html, type TemplateResult } from "lit";
import type { Draft } from "./draft.js";

/** Not `disabled`, which would drop the focus at the last step. */
export const undoButtons = (draft: Draft): TemplateResult =>
  html`<button
      aria-disabled=${!draft.canUndo}
      aria-keyshortcuts="Control+Z Meta+Z"
      @click=${() => draft.undo()}
    >
      Undo
    </button>
    <button
      aria-disabled=${!draft.canRedo}
      aria-keyshortcuts="Control+Shift+Z Meta+Shift+Z Control+Y"
      @click=${() => draft.redo()}
    >
      Redo
    </button>`;

/** The keys also work inside a box, so that there is one history. A search box keeps its own. */
export function listenForUndo(draft: Draft): void {
  addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, altKey, shiftKey, isComposing, target } = event;
    if (!(ctrlKey || metaKey) || altKey || isComposing) return;
    if (target instanceof Element && target.closest("[role=search]")) return;
    const isZ = ["z", "Z"].includes(event.key);
    if (!isZ && !(ctrlKey && event.key === "y")) return;
    event.preventDefault();
    if (isZ && !shiftKey) draft.undo();
    else draft.redo();
  });
}
