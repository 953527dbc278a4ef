import * as tf from "@tensorflow/tfjs";
import { setThreadsCount } from "@tensorflow/tfjs-backend-wasm";
import { leastMs } from "../timing.mjs";

/** Its time, and its scores of the rows after the first `rows`. */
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
  });
  const test = tf.tensor2d(cells.subarray(rows * width), [truth.length - rows, width]);
  const scores = await model.predict(test).data();
  tf.dispose([x, y, test]);
  return { ms, scores };
}

tf.enableProdMode();
setThreadsCount(1);
await tf.setBackend("wasm");
