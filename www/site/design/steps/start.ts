import { html, type TemplateResult } from "lit";
import { fileButton } from "../../../forms/index.js";
import type { Start } from "../../../tasks/design.js";
import type { DraftForm } from "../draft.js";
import { localeFields } from "./locale.js";

export function startStep(form: DraftForm): TemplateResult {
  const { draft } = form;
  const card = (start: Start): TemplateResult =>
    html`<button
      class="preset"
      aria-pressed=${draft.state.preset === start.id}
      @click=${() => draft.choose(start)}
    >
      <b>${start.question}</b><span>${start.origin}</span>
    </button>`;
  return html`
    <div class="presets" role="group" aria-label="Presets">${draft.starts.map(card)}</div>
    <div class="actions other-starts">
      <a class="button" href="../lab/">Use real models from the lab</a>
      ${fileButton("Open a file", (file) => void draft.open(file))}
      <span class="hint" role="status"
        >${draft.opened ? `Opened ${draft.opened}.` : "A study.json, an exported zip or a CAJA config."}</span
      >
    </div>
    ${localeFields(form)} ${form.text("name", "Name of the study")}
    ${form.text("description", "Description and assumptions", {
      rows: 3,
      hint: "For you and your readers. It is published in study.json.",
    })}
  `;
}
