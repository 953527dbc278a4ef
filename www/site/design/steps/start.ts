import { PRESET_NAMES } from "consonance";
import { html, type TemplateResult } from "lit";
import { fileButton } from "../../../forms/index.js";
import type { Start } from "../draft.js";
import type { DraftForm } from "../draft.js";
import { openFile } from "../opening.js";

const QUESTIONS: Record<Start, [question: string, origin: string]> = {
  updates: ["Can a better AI make a worse team?", "The paper’s three updates"],
  "updates-with-control": ["Is an update better than none?", "The same, with a no-update arm"],
  "graded-compatibility": ["How much change can a team bear?", "Four compatibility scores"],
  features: ["Do more features hide the errors?", "The paper’s number of features"],
  complexity: ["Are simple errors easier to learn?", "The paper’s boundary complexity"],
  stochasticity: ["What if the errors are partly chance?", "The paper’s stochasticity"],
  explanations: ["Which explanations help people?", "Four explainers and none, on credit data"],
};

const inOrder = [...PRESET_NAMES, "explanations" as const].toSorted(
  (one, other) => Object.keys(QUESTIONS).indexOf(one) - Object.keys(QUESTIONS).indexOf(other),
);

export function startStep(form: DraftForm): TemplateResult {
  const { draft } = form;
  const card = (name: Start): TemplateResult => {
    const [question, origin] = QUESTIONS[name];
    const choose = (): Promise<void> => draft.choose(name);
    return html`<button class="preset" aria-pressed=${draft.state.preset === name} @click=${choose}>
      <b>${question}</b><span>${origin}</span>
    </button>`;
  };
  return html`
    <div class="presets" role="group" aria-label="Presets">${inOrder.map(card)}</div>
    <div class="actions other-starts">
      <a class="button" href="../lab/">Use real models from the lab</a>
      ${fileButton("Open a file", (file) => void draft.open(file.name, openFile(file)))}
      <span class="hint" role="status"
        >${draft.opened ? `Opened ${draft.opened}.` : "A study.json, an exported zip or a CAJA config."}</span
      >
    </div>
    ${form.text("name", "Name of the study")}
    ${form.text("description", "Description and assumptions", {
      rows: 3,
      hint: "For you and your readers. It is published in study.json.",
    })}
  `;
}
