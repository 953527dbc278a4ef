import { dataset, explain, takeRows, train } from "../pkg/index.node.js";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { installPython } from "../scripts/lib/python.mjs";
import { BUDGET_MS, leastMs, race } from "./timing.mjs";

const [BACKGROUND, ROWS] = [5000, 40];
const TARGETS = { lime: 10, anchors: 20, shap: 4, ebm: 2 };

function timePeer(job) {
  const options = { input: JSON.stringify(job), encoding: "utf8" };
  return JSON.parse(
    execFileSync(installPython(), [join(import.meta.dirname, "explainers.py")], options),
  );
}

const timed =
  (work, per = 1) =>
  async () => ({ ms: (await leastMs(work, BUDGET_MS)) / per });
const ms = (value) => `${value.toPrecision(3).replace(/.*e.*/, value.toFixed(0))} ms`;

function printRow(work, name, target, { peer, ours, alone }) {
  const beside = (time) => (time ? `${ms(time.ms)}, **${(peer.ms / time.ms).toFixed(1)}×**` : "");
  const verdict = `${target}×${peer.ms / ours.ms < target ? ", missed" : ""}`;
  console.log(
    `| ${[work, name, peer.peer, ms(peer.ms), beside(ours), verdict, beside(alone)].join(" | ")} |`,
  );
}

console.log(
  `\n| Work | Data | Peer | Peer's time | Ours, ${ROWS} rows a call | Target | One row a call |`,
);
console.log(`|${" --- |".repeat(7)}`);
for (const name of ["credit", "mortality"]) {
  const table = await dataset(name);
  const rowsFrom = (first, length) =>
    takeRows(
      table,
      Array.from({ length }, (_, at) => first + at),
    );
  const [background, rows] = [await rowsFrom(0, BACKGROUND), await rowsFrom(BACKGROUND, ROWS)];
  const singles = await Promise.all(
    Array.from({ length: ROWS }, (_, at) => rowsFrom(BACKGROUND + at, 1)),
  );
  const model = await train(background, { kind: "mlp", seed: 1 });
  const job = { dataset: name, background: BACKGROUND, rows: ROWS, model };

  for (const method of ["lime", "anchors", "shap"]) {
    const options = { method, background, workers: 1 };
    const samples = 2 * model.encoder.columns.length + 2048;
    const oneByOne = async () => {
      for (const row of singles) await explain(model, row, options);
    };
    const times = await race({
      peer: () => timePeer({ ...job, method, samples }),
      ours: timed(() => explain(model, rows, options), ROWS),
      alone: timed(oneByOne, ROWS),
    });
    printRow(`${method}, a row`, name, TARGETS[method], times);
  }
  for (const pairs of [0, 5]) {
    const times = await race({
      peer: () => timePeer({ ...job, method: "ebm", pairs }),
      ours: timed(() => train(background, { kind: "ebm", pairs, seed: 1 })),
    });
    printRow(`EBM training, ${pairs} pairs`, name, TARGETS.ebm, times);
  }
}
