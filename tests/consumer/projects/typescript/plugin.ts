import ConsonancePlugin, { type GameTrial, type GameTrialData } from "consonance/jspsych";
import { initJsPsych } from "jspsych";

const game: GameTrial = { study: {}, on_action: (record) => console.log(record.rounds.length) };
await initJsPsych().run([
  { type: ConsonancePlugin, ...game, on_finish: (data: GameTrialData) => console.log(data.bonus) },
]);

// @ts-expect-error A trial needs a study.
export const empty: GameTrial = {};
