import type { Question } from "consonance";
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Visit } from "../visit.js";
import { primary, prose, type Screen, secondary } from "./parts.js";

export const consent = (visit: Visit): Screen => ({
  name: "consent",
  title: "Would you like to take part?",
  body: html`${prose(visit.progress.study.texts.consent)}
    <p class="actions">
      ${primary("I agree to take part", () => visit.go("instructions"))}
      ${secondary("I do not agree", () => visit.go("declined"))}
    </p>`,
});

const rules = (visit: Visit): TemplateResult =>
  html`${prose(visit.progress.study.texts.instructions)} ${visit.kind.facts(visit)}`;

export function instructions(visit: Visit): Screen {
  const terms = visit.progress.study.cases?.terms;
  const start = `Start the ${visit.kind.step.toLowerCase()}`;
  const next = visit.progress.study.questions.length > 0 ? "Continue" : start;
  return {
    name: "instructions",
    title: visit.kind.instructionsTitle,
    body: html`${rules(visit)}
      ${terms ? html`<p class="small">The cases are real. ${terms}</p>` : null}
      <p class="actions">${primary(next, () => visit.leaveInstructions())}</p>`,
  };
}

export function check(visit: Visit): Screen {
  const { study, answers, checkTries } = visit.progress;
  const question = ({ text, options }: Question, at: number): TemplateResult =>
    html`<fieldset class="question">
      <legend>${text}</legend>
      ${options.map(
        (option, position) =>
          html`<label class="option">
            <input
              type="radio"
              name="question-${at}"
              required
              .checked=${live(answers[at] === position)}
              @change=${() => visit.answer(at, position)}
            />
            <span>${option}</span>
          </label>`,
      )}
    </fieldset>`;
  const submit = (event: Event): void => {
    event.preventDefault();
    void visit.submitCheck();
  };
  const isRetry = checkTries > 0;
  return {
    name: "check",
    title: isRetry ? "Not quite. Try once more" : "Check your understanding",
    body: html`<p class="lede">
        ${
          isRetry
            ? "At least one answer was wrong. Please read the instructions again: this is your last try."
            : "You have two tries to get every answer right."
        }
      </p>
      <details class="reread" ?open=${isRetry}>
        <summary>Read the instructions again</summary>
        ${rules(visit)}
      </details>
      <form @submit=${submit}>
        ${study.questions.map(question)}
        <p class="actions"><button class="primary">Check my answers</button></p>
      </form>`,
  };
}

export const assigning = ({ kind }: Visit): Screen => ({
  name: "assigning",
  title: `Setting up your ${kind.step.toLowerCase()}`,
  body: html`<progress aria-label="Setting up"></progress>`,
});
