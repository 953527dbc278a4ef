import type { ConsonanceError } from "consonance";
import { CASE_LABELS } from "consonance/elements";
import { html, type TemplateResult } from "lit";
import { problem } from "../../forms/index.js";

const FIELD_NAMES: Record<string, string> = {
  ...CASE_LABELS,
  columns: "The ticked columns",
  quota: "Rounds in each half",
  "cases.positive": "The first answer",
  "cases.negative": "The second answer, unlike the first",
};

export const step = (title: string, hint: string, content: TemplateResult): TemplateResult =>
  html`<li>
    <div>
      <h3>${title}</h3>
      <p class="small">${hint}</p>
    </div>
    <div>${content}</div>
  </li>`;

/** An error under the names that this form gives its fields. */
export function refusal(error: unknown): TemplateResult {
  const { field = "", message } = error as ConsonanceError;
  const name = FIELD_NAMES[field.replace("quota.", "")];
  return problem(name ? message.replace(field, name) : error);
}
