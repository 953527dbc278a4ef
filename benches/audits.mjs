import { audit, compare, protectPredictions, readTable } from "../pkg/index.node.js";
import { timeOnPage } from "./page.mjs";
import { inNode, printTimes } from "./timing.mjs";

const [NUMBERS, CATEGORIES] = [14, 6];
let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

/** Two files with text ids, the second in reverse order. New errors gather in one slice. */
function predictions(rows) {
  const names = Array.from({ length: NUMBERS + CATEGORIES }, (_, at) => `x${at}`);
  const arrays = {
    truth: new Uint8Array(rows),
    old: new Float64Array(rows),
    new: new Float64Array(rows),
  };
  const [old, updated] = [[], []];
  for (let row = 0; row < rows; row++) {
    const cells = names.map((_, at) =>
      at < NUMBERS
        ? (100 * random()).toFixed(at % 3)
        : `c${Math.floor(3 ** (1 + (at % 4)) * random())}`,
    );
    const [signal, id] = [6 * random() - 3, `case-${row}`];
    const score = (noise) => (1 / (1 + Math.exp(noise * (random() - 0.5) - signal))).toFixed(6);
    const scores = [score(4), score(cells[0] >= 70 && cells[1] < 40 ? 6 : 1.5)];
    const truth = Number(random() < 1 / (1 + Math.exp(-signal)));
    [arrays.truth[row], arrays.old[row], arrays.new[row]] = [truth, ...scores];
    old.push([id, truth, scores[0], ...cells].join());
    updated.push([id, scores[1]].join());
  }
  const files = {
    "old.csv": Buffer.from(`id,truth,score,${names.join()}\n${old.join("\n")}`),
    "new.csv": Buffer.from(`id,score\n${updated.reverse().join("\n")}`),
  };
  return { arrays, files };
}

async function read(files) {
  const [old, updated] = await Promise.all(Object.values(files).map((file) => readTable(file)));
  return { old, new: updated };
}

for (const rows of [10_000, 100_000, 1_000_000]) {
  const { arrays, files } = predictions(rows);
  const pair = await read(files);
  const target = (ms) => (rows === 1_000_000 ? ms : undefined);
  const onThePage = () =>
    timeOnPage({
      path: "lab/#view=audit",
      files,
      prepare: async (page) => {
        await page.getByText("The noise floor").waitFor();
        await page.getByLabel("Your prediction files").check();
      },
      work: async (page, paths) => {
        await page.getByLabel("Choose one or two files").setInputFiles(paths);
        await page.locator(".slices").waitFor();
      },
    });
  await printTimes(`${rows.toLocaleString("en")} predictions`, [
    ["`compare`", inNode(() => compare(arrays)), target(1000)],
    ["Read the two files", inNode(() => read(files))],
    ["`audit`, with the join", inNode(() => audit(pair)), target(10_000)],
    [
      "`protectPredictions`, with the join",
      inNode(() => protectPredictions(pair, { compatibility: 0.99 })),
    ],
    ["In the lab, from the files to the verdict", onThePage, target(10_000)],
  ]);
}
