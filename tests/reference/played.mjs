// Prints the rounds of the simulated study that make_analysis.py analyses for itself.
import { preset, replay, simulateRecords } from "consonance";

const study = await preset("updates");
const records = await simulateRecords(study, { players: 14, seed: 5 });
const replays = await Promise.all(records.map((record) => replay(study, record)));
const rounds = replays.flatMap(({ participant, arm, curve }) =>
  curve.map((point) => ({ participant, arm, ...point })),
);
console.log(JSON.stringify(rounds));
