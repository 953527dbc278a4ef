import type { TemplateResult } from "lit";
import { inputField } from "../../../forms/index.js";
import type { Draft } from "../draft.js";

/** The planned number of finishers in each arm, which the budget and the file limit share. */
export function finishersField(draft: Draft): TemplateResult {
  const store = (text: string): void => {
    const typed = Math.round(Number(text));
    draft.note({ finishers: typed >= 1 ? typed : draft.finishers });
  };
  return inputField("Finishers in each arm", String(draft.finishers), store, {
    number: { min: 1 },
  });
}
