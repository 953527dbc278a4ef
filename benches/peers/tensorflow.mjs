import * as tf from "@tensorflow/tfjs";
import { setThreadsCount } from "@tensorflow/tfjs-backend-wasm";
import { column, compare, labels } from "../pkg/index.node.js";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installPython } from "../scripts/lib/python.mjs";
import { BUDGET_MS, leastMs } from "./timing.mjs";

/** The matrix that a model's encoder makes of a table, so that the peers get the same numbers. */
export async function encodeForPeers(table, model) {
  const inputs = [];
  for (const { name, kind, mean, sd, levels, flagsMissing } of model.encoder.columns) {
    const values = Array.from(await column(table, name));
    const isMissing = (value) => value === null || Number.isNaN(value);
    if (kind === "number")
      inputs.push((row) => (isMissing(values[row]) ? 0 : (values[row] - mean) / sd));
    else inputs.push(...levels.map((level) => (row) => values[row] === level));
    if (flagsMissing) inputs.push((row) => isMissing(values[row]));
  }
  const width = inputs.length;
  const cells = new Float32Array(table.rowCount * width);
  for (let at = 0; at < cells.length; at++) cells[at] = inputs[at % width](Math.floor(at / width));
  return { cells, width, truth: await labels(table, model) };
}

export async function aucOf(truth, scores) {
  return (await compare({ truth, old: scores, new: scores })).new.auc;
}

export function timeScikitLearn({ cells, width, truth }, rows, options, csv) {
  const folder = mkdtempSync(join(tmpdir(), "consonance-bench-"));
  try {
    writeFileSync(join(folder, "inputs"), cells);
    writeFileSync(join(folder, "truth"), truth);
    writeFileSync(join(folder, "table.csv"), csv);
    const job = JSON.stringify({ ...options, width, rows, budgetMs: BUDGET_MS / 2 });
    const script = join(import.meta.dirname, "scikit_learn.py");
    return JSON.parse(execFileSync(installPython(), [script, folder, job], { encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function timeTensorFlow({ cells, width, truth }, rows, { hidden, epochs, batchSize }) {
  if (tf.getBackend() !== "wasm") throw new Error("TensorFlow.js's wasm back end did not start.");
  const x = tf.tensor2d(cells.subarray(0, rows * width), [rows, width]);
  const y = tf.tensor2d(Float32Array.from(truth.subarray(0, rows)), [rows, 1]);
  let model;
  const ms = await leastMs(async () => {
    const layers = [...hidden, 1].map((units, depth) =>
      tf.layers.dense({
        units,
        activation: depth < hidden.length ? "relu" : "sigmoid",
        inputShape: depth === 0 ? [width] : undefined,
      }),
    );
    model = tf.sequential({ layers });
    model.compile({ optimizer: tf.train.adam(0.001), loss: "binaryCrossentropy" });
    await model.fit(x, y, { epochs, batchSize, verbose: 0, yieldEvery: "never" });
  }, BUDGET_MS);
  const test = tf.tensor2d(cells.subarray(rows * width), [truth.length - rows, width]);
  const auc = await aucOf(truth.subarray(rows), await model.predict(test).data());
  tf.dispose([x, y, test]);
  return { ms, auc, version: `TensorFlow.js ${tf.version_core} (wasm, SIMD)` };
}

tf.enableProdMode();
setThreadsCount(1);
await tf.setBackend("wasm");
