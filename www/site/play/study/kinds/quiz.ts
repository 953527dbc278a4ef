import type { RunRecord } from "consonance";
import { formatCents } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import type { Visit } from "../visit.js";
import type { Kind } from "./kind.js";
import { QuizElement } from "./quiz-element.js";
import "./quiz.css";

customElements.define("study-quiz", QuizElement);

function facts({ progress: { study } }: Visit): TemplateResult {
  const { examples = [], forward = [], counterfactual = [] } = study.quiz ?? {};
  const { cents = 0, hiddenColumns = 0 } = study.quiz ?? {};
  const hidden = `The model also reads ${hiddenColumns === 1 ? "one fact" : `${hiddenColumns} facts`} about each case that you cannot see.`;
  return html`<p class="card facts">
    You will study <b>${examples.length}</b> examples and answer
    <b>${forward.length + counterfactual.length}</b> questions, and then do both once more.
    ${cents ? html`Each right answer earns <b>${formatCents(cents).replace("+", "")}</b>.` : nothing}
    You see your score only at the end. ${hiddenColumns ? hidden : nothing}
    <span class="keys">
      Use the buttons, or press <kbd>1</kbd> and <kbd>2</kbd> to answer and <kbd>Enter</kbd> to go
      on.
    </span>
  </p>`;
}

export const kind: Kind = {
  step: "Questions",
  instructionsTitle: "What you will do",
  element: QuizElement,
  facts,
  rounds: (visit) =>
    html`<study-quiz
      class="rounds"
      .study=${visit.progress.study}
      .run=${visit.run}
      .onAnswer=${(record: RunRecord) => visit.played(record)}
      .onEnd=${() => visit.endGame()}
    ></study-quiz>`,
};
