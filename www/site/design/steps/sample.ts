import { html, type TemplateResult } from "lit";
import { valueOf } from "../../../forms/index.js";
import type { Draft } from "../draft.js";
import { unlessTyping } from "../form.js";

/** The planned number of finishers in each arm, which the budget and the file limit share. */
export function finishersField(draft: Draft): TemplateResult {
  const store = (event: Event): void => {
    const typed = Math.round(Number(valueOf(event)));
    draft.note({ finishers: typed >= 1 ? typed : draft.finishers });
  };
  return html`<label class="field">
    <span>Finishers in each arm</span>
    <input
      type="number"
      min="1"
      .value=${unlessTyping(String(draft.finishers))}
      @input=${store}
      @blur=${store}
    />
  </label>`;
}
