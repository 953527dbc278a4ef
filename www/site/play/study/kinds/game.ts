import type { ArmOutline } from "consonance";
import { type ActionDetail, formatCents, GameElement } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import type { Visit } from "../visit.js";
import { common, type Kind } from "./kind.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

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

function facts({ arms }: Visit): TemplateResult {
  const accuracy = common(arms, (arm) => arm.accuracy);
  const rounds = common(arms, (arm) => arm.rounds);
  return html`<div class="card">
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

export const kind: Kind = {
  step: "Game",
  instructionsTitle: "How to play",
  element: GameElement,
  facts,
  rounds: (visit) =>
    html`<consonance-game
      class="rounds ${visit.progress.study.showHistory ? "with-history" : ""}"
      .study=${visit.progress.study}
      .run=${visit.run}
      @game-action=${({ detail }: CustomEvent<ActionDetail>) => visit.played(detail.record)}
      @game-end=${() => visit.endGame()}
    ></consonance-game>`,
};
