import { html, svg, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import type { Action, Feedback, View } from "../../engine/index.js";
import { bold } from "../../messages/marks.js";
import { breakable, caseCard, longest } from "./case.js";
import type { GameContext, GameWords } from "./context.js";
import { appearanceOf } from "./drawing.js";
import { drawMarvin } from "./marvin.js";
import { drawObject } from "./object.js";
import { adviceWords, labelsOf, newsWords, totalWords, verdictWords } from "./words.js";

/** A choice and what came of it. */
export interface Outcome {
  action: Action;
  feedback: Feedback;
}

export const KEYS: Record<Action, string> = { accept: "A", compute: "C" };
/** How many letters of a label's word and a value's fit on a phone: beside Marvin, and below him. */
const MAX_LETTERS_BESIDE = 15;
const MAX_LETTERS_BELOW = 28;
const ROLLERS = [-60, -40, -20, 0, 20, 40, 60];

export function scoreboard(context: GameContext, view: View, finished: number): TemplateResult {
  const { round, rounds } = view;
  const position = context.words.parts("game.round", { round, rounds }, (text, name) =>
    name === "round" ? bold(text) : text,
  );
  return html`<div class="scoreboard">
      <span>${position}</span>
      <span>${totalWords(context, view, (amount) => html`<b class="score">${amount}</b>`)}</span>
    </div>
    <div class="progress" aria-hidden="true">
      <svg viewBox="0 0 ${rounds} 1" preserveAspectRatio="none">
        <rect width=${finished} height="1" />
      </svg>
    </div>`;
}

const longestWord = (texts: string[]): number =>
  longest(texts.flatMap((text) => text.split(/\s|(?<=-)/))).length;

function inspection(context: GameContext, { round, object, features }: View): TemplateResult {
  const { picture, aspects } = appearanceOf(context.study.features, object);
  const valuesOf = (name: string): string[] =>
    (context.study.features.find((feature) => feature.name === name)?.values ?? []).map(
      (value) => labelsOf(context, name, value).value,
    );
  const letters =
    longestWord(features.map((name) => labelsOf(context, name).feature)) +
    longestWord(features.flatMap(valuesOf));
  const fit = classMap({
    described: !picture,
    "long-words": letters > MAX_LETTERS_BESIDE,
    "overlong-words": letters > MAX_LETTERS_BELOW,
  });
  const row = (name: string): TemplateResult => {
    const { feature, value } = labelsOf(context, name, object[name]);
    return html`<tr class=${picture && !aspects.has(name) ? "undrawn" : ""}>
      <th scope="row">${breakable(feature)}</th>
      <td>
        <div class="values">
          <div><span dir="auto">${value}</span></div>
          ${valuesOf(name).map((other) => html`<div class="room"><span data-text=${other}></span></div>`)}
        </div>
      </td>
    </tr>`;
  };
  const table = html`<table aria-label=${context.words.text("game.object")}>
    ${features.map(row)}
  </table>`;
  if (!picture) {
    return html`<div class="inspection ${fit}">
      ${keyed(round, html`<div class="label arriving">${table}</div>`)}
    </div>`;
  }
  return html`<div class="inspection ${fit}">
    <svg class="belt" viewBox="-70 -82 140 96" preserveAspectRatio="xMidYMax" aria-hidden="true">
      ${keyed(round, svg`<g class="arriving">${drawObject(picture)}</g>`)}
      <rect class="band" x="-67" y="0.5" width="134" height="12" rx="6" />
      ${ROLLERS.map((x) => svg`<circle class="roller" cx=${x} cy="6.5" r="2.4" />`)}
    </svg>
    ${table}
  </div>`;
}

function teammate(context: GameContext, view: View, outcome?: Outcome): TemplateResult {
  const { words } = context;
  const { cases } = context.study;
  const mood = !outcome ? "watching" : outcome.feedback.adviceWasRight ? "pleased" : "sorry";
  const said =
    mood === "watching" ? adviceWords(context, view.advice) : words.text(`marvin.${mood}`);
  const bubble = keyed(`${view.round}${mood}`, html`<p class="bubble">${said}</p>`);
  return html`<div class=${cases ? "adviser" : "teammate"} data-hint=${words.text("game.scroll")}>
    ${drawMarvin(mood, view.updateRound !== null)}
    ${cases ? html`<div class="speech" data-longest=${longest([cases.positive, cases.negative])}>${bubble}</div>` : bubble}
    <p class="badge">
      <b>${words.text("marvin.name")}</b>
      <span>${words.text("marvin.accuracy", { accuracy: words.percent(view.accuracy) })}</span>
    </p>
  </div>`;
}

function verdict(words: GameWords, outcome?: Outcome): TemplateResult {
  if (!outcome) return html`<p class="prompt">${words.text("game.prompt")}</p>`;
  const { action, feedback } = outcome;
  const ifComputed = feedback.adviceWasRight ? "game.computed" : "game.goodCall";
  return html`<p class="verdict ${feedback.adviceWasRight ? "was-right" : "was-wrong"}">
    <b>${verdictWords(words, feedback)}</b>
    <span>${words.text(action === "accept" ? "game.accepted" : ifComputed)}</span>
    <b class="reward" dir="auto">${words.shortMoney(feedback.reward, { signed: true })}</b>
  </p>`;
}

function stakes(words: GameWords, ifRight: number, ifWrong: number): string {
  const signed = (amount: number): string => words.shortMoney(amount, { signed: true });
  return ifRight === ifWrong
    ? words.text("game.eitherWay", { amount: signed(ifRight) })
    : words.text("game.stakes", { ifRight: signed(ifRight), ifWrong: signed(ifWrong) });
}

export function round(
  context: GameContext,
  view: View,
  chosen: Action | undefined,
  outcome: Outcome | undefined,
  onChoose: (action: Action, click: MouseEvent) => void,
): TemplateResult {
  const { study, words } = context;
  // Not `disabled`, which would take the focus away in every round.
  const choice = (action: Action, payoffs: string): TemplateResult =>
    html`<button
      class=${chosen === action ? "chosen" : ""}
      aria-disabled=${chosen !== undefined}
      aria-keyshortcuts=${KEYS[action]}
      @click=${(click: MouseEvent) => onChoose(action, click)}
    >
      <b>${words.text(`game.${action}`)}</b> <small>${payoffs}</small>
      <kbd aria-hidden="true">${KEYS[action]}</kbd>
    </button>`;
  const { acceptRight, acceptWrong, computeRight = 0, computeWrong = 0 } = view.payoff;
  const decision = html`<div class="message">${verdict(words, outcome)}</div>
    <div class="choices">
      ${choice("accept", stakes(words, acceptRight, acceptWrong))}
      ${choice("compute", stakes(words, computeRight, computeWrong))}
    </div>`;
  const marvin = teammate(context, view, outcome);
  if (!study.cases) {
    return html`<div class="scene">${inspection(context, view)} ${marvin}</div>
      ${decision}`;
  }
  return html`<div class="casework">
    ${keyed(view.round, caseCard(context, study.cases, view))}
    <div class="dock">${marvin} ${decision}</div>
  </div>`;
}

export function news(
  words: GameWords,
  view: View,
  onContinue: (click: MouseEvent) => void,
): TemplateResult {
  const { heading, detail } = newsWords(words, view);
  return html`<div class="status">
    ${drawMarvin(view.announcement === "update" ? "proud" : "watching", view.updateRound !== null)}
    <strong>${heading}</strong>
    <p>${detail}</p>
    <button class="primary" @click=${onContinue}>${words.text("news.continue")}</button>
  </div>`;
}

export function farewell({ study, words }: GameContext, view: View): TemplateResult {
  const total =
    study.bonus === "floor-each-round"
      ? words.text("end.earned", { amount: words.money(view.bonus) })
      : words.text("game.finalScore", { amount: words.money(view.score) });
  return html`<div class="status">
    ${drawMarvin("pleased", view.updateRound !== null)}
    <strong>${words.text("game.over")}</strong>
    <p>${total}</p>
  </div>`;
}
