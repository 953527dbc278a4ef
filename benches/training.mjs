import { predict, readTable, takeRows, train } from "../pkg/index.node.js";
import { cpus } from "node:os";
import { launchChromium } from "../scripts/lib/browser.mjs";
import { serveSite } from "../scripts/lib/serve.mjs";
import { aucOf, encodeForPeers, timeScikitLearn, timeTensorFlow } from "./peers.mjs";
import { BUDGET_MS, leastMs, race } from "./timing.mjs";
import { WORKLOADS } from "./workloads.mjs";

const TARGETS = {
  logistic: { "scikit-learn": 2 },
  mlp: { "scikit-learn": 4, "TensorFlow.js": 25 },
};

const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
const page = await browser.newPage();
await page.goto(`${site.url}pkg/index.js`);
await page.evaluate(`globalThis.leastMs = ${leastMs}`);

/** Reads the table in the browser, and gives a function that times training on it. */
async function readInChromium(csv, rows) {
  const read = async ([url, csv, rows]) => {
    const { readTable, takeRows, train } = await import(url);
    const table = await takeRows(await readTable(csv), [...Array(rows).keys()]);
    return (options) => train(table, options);
  };
  const training = await page.evaluateHandle(read, [`${site.url}pkg/index.js`, csv, rows]);
  const time = (train, [options, budget]) => globalThis.leastMs(() => train(options), budget);
  return (options) => training.evaluate(time, [options, BUDGET_MS]);
}

const versions = new Set([`Node ${process.versions.node}`, `Chromium ${browser.version()}`]);
const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
console.log(
  "| Model | Rows | Peer | Peer's fit (+ encoding) | Node | Chromium | Target | AUC, ours / peer's |",
);
console.log("| --- | --- | --- | --- | --- | --- | --- | --- |");

const word = process.argv[2]?.replace(/^training$/, "") ?? "";
const wanted = WORKLOADS.filter(({ name }) => name.includes(word));
for (const { name, csv: makeCsv, rows, epochs } of wanted) {
  const csv = makeCsv();
  const all = await readTable(csv);
  const table = await takeRows(all, [...Array(rows).keys()]);
  const timeInChromium = await readInChromium(csv, rows);
  for (const options of [
    { kind: "logistic" },
    { kind: "mlp", hidden: [32], batchSize: 200, epochs, seed: 1 },
  ]) {
    const model = await train(table, options);
    const encoded = await encodeForPeers(all, model);
    const auc = await aucOf(
      encoded.truth.subarray(rows),
      (await predict(model, all)).subarray(rows),
    );
    const times = await race({
      node: async () => ({ ms: await leastMs(() => train(table, options), BUDGET_MS) }),
      chromium: async () => ({ ms: await timeInChromium(options) }),
      "scikit-learn": () => timeScikitLearn(encoded, rows, options, csv),
      ...(options.kind === "mlp" && {
        "TensorFlow.js": () => timeTensorFlow(encoded, rows, options),
      }),
    });
    const ours = [times.node.ms, times.chromium.ms];
    for (const [peer, target] of Object.entries(TARGETS[options.kind])) {
      const theirs = times[peer];
      versions.add(theirs.version);
      const cells = [
        options.kind,
        name,
        theirs.setting ? `${peer} (${theirs.setting})` : peer,
        ms(theirs.ms) + (theirs.encodingMs ? ` (+${ms(theirs.encodingMs)})` : ""),
        ...ours.map((time) => `${ms(time)}, **${(theirs.ms / time).toFixed(1)}×**`),
        `${target}×${theirs.ms / Math.max(...ours) < target ? ", missed" : ""}`,
        `${auc.toFixed(3)} / ${theirs.auc.toFixed(3)}`,
      ];
      console.log(`| ${cells.join(" | ")} |`);
    }
  }
}
console.log(`\n${cpus()[0].model}, ${cpus().length} cores. ${[...versions].join(", ")}.`);
await browser.close();
site.close();
