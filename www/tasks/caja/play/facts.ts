import type { ArmOutline, GameArmDetails, Payoff } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { KEYS } from "../../../elements/game/board.js";
import type { GameWords } from "../../../elements/game/context.js";
import { bold, keyCap } from "../../../messages/marks.js";
import type { PlayContext } from "../../play.js";
import type english from "../messages/en.js";

/** What holds in every arm that the participant may yet be given. */
function common<T>(arms: ArmOutline[], read: (arm: ArmOutline) => T): T | undefined {
  const values = arms.map(read);
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}

function payoffs(words: GameWords, payoff: Payoff | undefined): TemplateResult {
  if (!payoff) return html`<p>${words.text("facts.payoffsVary")}</p>`;
  const cell = (amount = 0): TemplateResult =>
    html`<td><bdi>${words.shortMoney(amount, { signed: true })}</bdi></td>`;
  return html`<table class="payoffs" aria-label=${words.text("facts.payoffs")}>
    <tr>
      <td></td>
      <th scope="col">${words.text("facts.ifRight")}</th>
      <th scope="col">${words.text("facts.ifWrong")}</th>
    </tr>
    <tr>
      <th scope="row">${words.text("facts.accept")}</th>
      ${cell(payoff.acceptRight)} ${cell(payoff.acceptWrong)}
    </tr>
    <tr>
      <th scope="row">${words.text("facts.compute")}</th>
      ${cell(payoff.computeRight)} ${cell(payoff.computeWrong)}
    </tr>
  </table>`;
}

export function facts({
  words,
  arms,
}: PlayContext<typeof english, GameArmDetails>): TemplateResult {
  const payoff = common(arms, (arm) => arm.payoff);
  const accuracy = common(arms, (arm) => arm.accuracy);
  const count = common(arms, (arm) => arm.rounds);
  return html`<div class="card">
    ${payoffs(words, payoff)}
    <p class="facts">
      ${
        accuracy === undefined
          ? words.text("facts.accuracyVaries")
          : words.parts("facts.accuracy", { accuracy: words.percent(accuracy) }, bold)
      }
      ${count === undefined ? nothing : words.parts("facts.rounds", { count }, bold)}
      <span class="keys">${words.parts("facts.keys", KEYS, keyCap)}</span>
    </p>
  </div>`;
}
