import type { ArmOutline, Question } from "consonance";
import { formatCents } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Visit } from "../visit.js";
import { primary, prose, type Screen, secondary } from "./parts.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export const consent = (visit: Visit): Screen => ({
  name: "consent",
  title: "Would you like to take part?",
  body: html`${prose(visit.progress.study.texts.consent)}
    <p class="actions">
      ${primary("I agree to take part", () => visit.go("instructions"))}
      ${secondary("I do not agree", () => visit.go("declined"))}
    </p>`,
});

/** What holds in every arm that the participant may yet be given. */
function common<T>(arms: ArmOutline[], read: (arm: ArmOutline) => T): T | undefined {
  const values = arms.map(read);
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}

function payoffs(arms: ArmOutline[]): TemplateResult {
  const payoff = common(arms, (arm) => arm.payoff);
  if (!payoff) return html`<p>Each button in the game shows what it pays.</p>`;
  const row = (choice: string, ifRight = 0, ifWrong = 0): TemplateResult =>
    html`<tr>
      <th scope="row">${choice}</th>
      <td>${formatCents(ifRight)}</td>
      <td>${formatCents(ifWrong)}</td>
    </tr>`;
  return html`<table class="payoffs" aria-label="What each choice pays">
    <tr>
      <td></td>
      <th scope="col">Marvin is right</th>
      <th scope="col">Marvin is wrong</th>
    </tr>
    ${row("You accept", payoff.acceptRight, payoff.acceptWrong)}
    ${row("You compute", payoff.computeRight, payoff.computeWrong)}
  </table>`;
}

function rules({ progress, arms }: Visit): TemplateResult {
  const accuracy = common(arms, (arm) => arm.accuracy);
  const rounds = common(arms, (arm) => arm.rounds);
  return html`${prose(progress.study.texts.instructions)}
    <div class="card">
      ${payoffs(arms)}
      <p class="facts">
        ${
          accuracy === undefined
            ? "The game shows how often Marvin is right."
            : html`Marvin is right <b>${PERCENT.format(accuracy)}</b> of the time.`
        }
        ${rounds === undefined ? nothing : html`You will play <b>${rounds}</b> rounds.`}
        <span class="keys">
          Use the buttons, or press <kbd>A</kbd> to accept and <kbd>C</kbd> to compute.
        </span>
      </p>
    </div>`;
}

export function instructions(visit: Visit): Screen {
  const terms = visit.progress.study.cases?.terms;
  const next = visit.progress.study.questions.length > 0 ? "Continue" : "Start the game";
  return {
    name: "instructions",
    title: "How to play",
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

export const assigning = (): Screen => ({
  name: "assigning",
  title: "Setting up your game",
  body: html`<progress aria-label="Setting up"></progress>`,
});
