import { replay } from "consonance";
import { type EndDetail, formatDollars } from "consonance/elements";
import type { ScoresFigure } from "./scores.js";
import { newId } from "../shell/ids.js";

/** What the reader does in one figure shows in the next. */
export function linkFigures(): void {
  const game = document.querySelector("consonance-game");
  const scores = document.querySelector<ScoresFigure>("article-scores");
  const cases = document.querySelector("consonance-cases");
  const outcome = document.querySelector("#outcome");
  if (!game || !scores || !cases || !outcome) return;

  game.addEventListener("game-action", ({ detail: { record } }) => {
    let total = 0;
    scores.yours = record.rounds.map(({ reward }) => (total += reward));
  });
  game.addEventListener(
    "game-end",
    ({ detail }) => void outcomeOf(detail).then((words) => (outcome.textContent = words)),
  );
  document.querySelector("#again")?.addEventListener("click", () => {
    game.participant = newId();
    scores.yours = [];
    outcome.textContent = "";
    game.focus();
  });
  document.querySelector("consonance-curves")?.addEventListener("lambda-change", (event) => {
    cases.lambda = (event as CustomEvent<{ lambda: number }>).detail.lambda;
  });
  cases.addEventListener("lambda-change", () => {
    const curves = document.querySelector("consonance-curves");
    if (curves) curves.lambda = cases.lambda;
  });
}

async function outcomeOf({ study, record }: EndDetail): Promise<string> {
  const broken = (await replay(study, record)).curve.filter(({ newlyWrong }) => newlyWrong);
  const accepted = broken.filter(({ action }) => action === "accept");
  const cost = formatDollars(-accepted.reduce((sum, { reward }) => sum + reward, 0));
  const made = `The better Marvin made ${broken.length} errors that the old one would not have.`;
  return accepted.length
    ? `${made} You accepted ${accepted.length} of them, which cost you ${cost}.`
    : `${made} You accepted none of them, which takes luck or very little trust.`;
}
