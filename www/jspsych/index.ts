import type { JsPsych, JsPsychPlugin, TrialType } from "jspsych";
import { attempt } from "./attempt.js";
import { info } from "./info.js";
import { Screen } from "./screen.js";
import { planMoves, playUnseen, pressKeys } from "./simulation.js";
import type { GameTrial, GameTrialData, SimulatedData } from "./trial.js";

export type { GameTrial, GameTrialData, SimulatedData };

type Info = typeof info;

/** The game as a jsPsych 8 plugin. One trial is one participant's whole run. */
export default class ConsonancePlugin implements JsPsychPlugin<Info> {
  static readonly info = info;

  readonly #jsPsych: JsPsych;

  constructor(jsPsych: JsPsych) {
    this.#jsPsych = jsPsych;
  }

  trial(display: HTMLElement, trial: TrialType<Info>, onLoad?: () => void): Promise<GameTrialData> {
    const screen = new Screen(display);
    return attempt(trial, "real", (started) =>
      screen.play(started, trial.on_action, () => onLoad?.()),
    ).finally(() => screen.close());
  }

  async simulate(
    trial: TrialType<Info>,
    mode: "data-only" | "visual",
    options: { data?: SimulatedData },
    onLoad?: () => void,
  ): Promise<GameTrialData> {
    const { response, rt, ...overrides } = options.data ?? {};
    const screen = new Screen(this.#jsPsych.getDisplayElement());
    const data = await attempt(trial, "simulated", (started) => {
      const moves = planMoves(this.#jsPsych, started.run.view().rounds, { response, rt });
      if (mode === "visual") {
        return screen.play(started, trial.on_action, (game) => {
          onLoad?.();
          void pressKeys(game, started, moves, screen.closed);
        });
      }
      if (!screen.closed.aborted) onLoad?.();
      return playUnseen(started, moves, trial.on_action, screen.closed);
    }).finally(() => screen.close());
    return { ...data, ...overrides };
  }
}
