import type { JsPsych } from "jspsych";
import type { GameElement } from "../elements/index.js";
import type { Action } from "../engine/index.js";
import type { Attempt } from "./attempt.js";
import type { GameTrial, SimulatedData } from "./trial.js";

const KEYS: Record<Action, string> = { accept: "a", compute: "c" };

/** What a simulated participant does in one round, and after how many milliseconds. */
export interface Move {
  action: Action;
  rt: number;
}

function refuse(field: string, expected: string): never {
  const message = `simulation_options.data.${field}: expected ${expected}.`;
  throw Object.assign(new Error(message), { code: "invalid-option" });
}

/**
 * A move for each round: random unless given, as in jsPsych's own plugins. They are drawn before
 * anything is shown, because Lit draws from the same seeded `Math.random` when it loads.
 */
export function planMoves(
  { randomization }: JsPsych,
  rounds: number,
  { response, rt }: SimulatedData,
): Move[] {
  const script = response === undefined ? undefined : [response].flat();
  if (script?.length === 0 || script?.some((action) => !Object.hasOwn(KEYS, action))) {
    refuse("response", '"accept", "compute" or a list of them');
  }
  if (rt !== undefined && !(Number.isFinite(rt) && rt >= 0)) refuse("rt", "milliseconds, from 0");
  return Array.from({ length: rounds }, (_, at) => ({
    action:
      script?.[at % script.length] ?? (randomization.sampleBernoulli(0.5) ? "accept" : "compute"),
    rt: Math.round(rt ?? randomization.sampleExGaussian(500, 50, 1 / 150, true)),
  }));
}

/** Plays every round at once, with the times that it would have taken on screen. */
export async function playUnseen(
  { study, run, record }: Attempt,
  moves: Move[],
  onAction: GameTrial["on_action"],
  closed: AbortSignal,
): Promise<void> {
  let shownAt = 0;
  for (const { action, rt } of moves) {
    if (closed.aborted) return;
    run.act(action, shownAt + rt);
    shownAt += rt + study.feedbackMs;
    await onAction?.(record());
  }
}

/** Plays the game on screen by its keys, as a participant would. */
export async function pressKeys(
  game: GameElement,
  { study, run }: Attempt,
  moves: Move[],
  closed: AbortSignal,
): Promise<void> {
  const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
  const press = (key: string): void => {
    if (closed.aborted) return;
    game.shadowRoot?.querySelector(".game")?.dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  const isWaitingIn = (round: number): boolean =>
    !closed.aborted && !run.view().done && run.view().round === round;

  for (const [at, { action, rt }] of moves.entries()) {
    // Keys are ignored until the last feedback has gone, which a slow `on_action` delays.
    while (isWaitingIn(at + 1)) {
      if (run.view().announcement) await pause(rt).then(() => press("Enter"));
      await pause(rt);
      press(KEYS[action]);
    }
    if (closed.aborted) return;
    await pause(study.feedbackMs);
  }
}
