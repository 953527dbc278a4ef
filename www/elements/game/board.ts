import { html, svg, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Action, Cases, Feedback, View } from "../../engine/index.js";
import { breakable, caseCard, longest } from "./case.js";
import { drawMarvin } from "./marvin.js";
import { drawObject } from "./object.js";
import { adviceWords, change, dollars, outcomeWords, percent, verdictWords } from "./words.js";

/** A choice and what came of it. */
export interface Outcome {
  action: Action;
  feedback: Feedback;
}

export const KEYS: Record<Action, string> = { accept: "A", compute: "C" };
const ROLLERS = [-60, -40, -20, 0, 20, 40, 60];

export function scoreboard(view: View, finished: number): TemplateResult {
  return html`<div class="scoreboard">
      <span>Round <b>${view.round}</b> of ${view.rounds}</span>
      <span>Score <b class="score">${dollars(view.balance)}</b></span>
    </div>
    <div class="progress" aria-hidden="true">
      <svg viewBox="0 0 ${view.rounds} 1" preserveAspectRatio="none">
        <rect width=${finished} height="1" />
      </svg>
    </div>`;
}

function inspection({ round, object, features }: View): TemplateResult {
  return html`<div class="inspection">
    <svg class="belt" viewBox="-70 -82 140 96" aria-hidden="true">
      ${keyed(round, svg`<g class="arriving">${drawObject(object)}</g>`)}
      <rect class="band" x="-67" y="0.5" width="134" height="12" rx="6" />
      ${ROLLERS.map((x) => svg`<circle class="roller" cx=${x} cy="6.5" r="2.4" />`)}
    </svg>
    <table aria-label="This object">
      ${features.map(
        (feature) =>
          html`<tr>
            <th scope="row">${breakable(feature)}</th>
            <td>${object[feature]}</td>
          </tr>`,
      )}
    </table>
  </div>`;
}

function teammate(view: View, outcome?: Outcome, cases?: Cases): TemplateResult {
  const mood = !outcome ? "watching" : outcome.feedback.adviceWasRight ? "pleased" : "sorry";
  const words = { watching: adviceWords(view.advice, cases), pleased: "Told you!", sorry: "Oops." }[
    mood
  ];
  const bubble = keyed(`${view.round}${mood}`, html`<p class="bubble">${words}</p>`);
  return html`<div class=${cases ? "adviser" : "teammate"}>
    ${drawMarvin(mood, view.updateRound !== null)}
    ${cases ? html`<div class="speech" data-longest=${longest([cases.positive, cases.negative])}>${bubble}</div>` : bubble}
    <p class="badge"><b>Marvin</b> <span>${percent(view.accuracy)} accurate</span></p>
  </div>`;
}

function verdict(outcome?: Outcome): TemplateResult {
  if (!outcome) return html`<p class="prompt">Do you trust him on this one?</p>`;
  const { action, feedback } = outcome;
  return html`<p class="verdict ${feedback.adviceWasRight ? "was-right" : "was-wrong"}">
    <b>${verdictWords(feedback)}</b>
    <span>${outcomeWords(action, feedback)}</span>
    <b>${change(feedback.reward)}</b>
  </p>`;
}

function stakes(ifRight: number, ifWrong: number): TemplateResult {
  return ifRight === ifWrong
    ? html`<span>${change(ifRight)} either way</span>`
    : html`<span>${change(ifRight)} if he’s right,</span> <span>${change(ifWrong)} if wrong</span>`;
}

export function round(
  view: View,
  cases: Cases | undefined,
  chosen: Action | undefined,
  outcome: Outcome | undefined,
  onChoose: (action: Action, click: MouseEvent) => void,
): TemplateResult {
  // Not `disabled`, which would take the focus away in every round.
  const choice = (action: Action, title: string, payoffs: TemplateResult): TemplateResult =>
    html`<button
      class=${chosen === action ? "chosen" : ""}
      aria-disabled=${chosen !== undefined}
      aria-keyshortcuts=${KEYS[action]}
      @click=${(click: MouseEvent) => onChoose(action, click)}
    >
      <b>${title}</b> <small>${payoffs}</small> <kbd aria-hidden="true">${KEYS[action]}</kbd>
    </button>`;
  const { acceptRight, acceptWrong, computeRight = 0, computeWrong = 0 } = view.payoff;
  const decision = html`<div class="message">${verdict(outcome)}</div>
    <div class="choices">
      ${choice("accept", "Accept advice", stakes(acceptRight, acceptWrong))}
      ${choice("compute", "Compute it", stakes(computeRight, computeWrong))}
    </div>`;
  if (!cases) {
    return html`<div class="scene">${inspection(view)} ${teammate(view, outcome)}</div>
      ${decision}`;
  }
  return html`<div class="casework">
    ${keyed(view.round, caseCard(view, cases))}
    <div class="dock">${teammate(view, outcome, cases)} ${decision}</div>
  </div>`;
}

export function newsWords({ announcement, accuracy }: View): [string, string] {
  return announcement === "update"
    ? ["Marvin has been updated", `He is now right ${percent(accuracy)} of the time.`]
    : ["The rules have changed", "Look at the payoffs and the features before you choose."];
}

export function news(view: View, onContinue: (click: MouseEvent) => void): TemplateResult {
  const [heading, detail] = newsWords(view);
  return html`<div class="status">
    ${drawMarvin(view.announcement === "update" ? "proud" : "watching", view.updateRound !== null)}
    <strong>${heading}</strong>
    <p>${detail}</p>
    <button class="primary" @click=${onContinue}>Continue</button>
  </div>`;
}

export function farewell(view: View): TemplateResult {
  return html`<div class="status">
    ${drawMarvin("pleased", view.updateRound !== null)}
    <strong>That was the last round</strong>
    <p>Your score is ${dollars(view.balance)}.</p>
  </div>`;
}
