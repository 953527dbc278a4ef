import {
  analyse,
  dataSet,
  preset,
  readRecords,
  simulate,
  simulateRecords,
} from "../pkg/index.node.js";
import { zipSync } from "fflate";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../scripts/lib/browser.mjs";
import { serveSite } from "../scripts/lib/serve.mjs";
import { BUDGET_MS, leastMs } from "./timing.mjs";

const RECORDS = 10_000;
const study = await preset("updates-with-control");
const perArm = (players) => players / study.arms.length;

const files = [];
for (let seed = 0; seed < 10; seed++) {
  for (const record of await simulateRecords(study, { players: perArm(RECORDS / 10), seed })) {
    files.push({
      name: `${record.participant}.json`,
      contents: Buffer.from(JSON.stringify(record)),
    });
  }
}
const zip = zipSync(Object.fromEntries(files.map(({ name, contents }) => [name, contents])), {
  level: 1,
});
const records = await readRecords(study, files);

/** From choosing the files on the page to seeing the figures. */
async function timeOnThePage() {
  const folder = mkdtempSync(join(tmpdir(), "consonance-bench-"));
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  const paths = Object.entries({ "study.json": JSON.stringify(study), "records.zip": zip }).map(
    ([name, contents]) => {
      writeFileSync(join(folder, name), contents);
      return join(folder, name);
    },
  );
  let least = Infinity;
  for (let turn = 0; turn < 3; turn++) {
    const page = await browser.newPage();
    await page.goto(`${site.url}results/`);
    await page.locator(".tallies").waitFor();
    const start = performance.now();
    await page.getByLabel("Add files").setInputFiles(paths);
    await page.locator(".tallies", { hasText: "10,000" }).waitFor({ timeout: 120_000 });
    least = Math.min(least, performance.now() - start);
    await page.close();
  }
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
  return least;
}

const inNode = (work) => () => leastMs(work, BUDGET_MS);
const readAndAnalyse = (some) => inNode(async () => analyse(await readRecords(study, some)));
const WORK = [
  ["Simulate 1,000 learners", inNode(() => simulate(study, { players: perArm(1000) })), 1000],
  ["Read and analyse 100 records", readAndAnalyse(files.filter((_, at) => at % 100 === 0))],
  ["Read and analyse 10,000 records", readAndAnalyse(files), 5000],
  ["The same, from one zip", readAndAnalyse([{ name: "all.zip", contents: zip }]), 5000],
  ["The same zip, on the results page", timeOnThePage, 5000],
  [
    "Analyse them again without the bottom quartile",
    inNode(() => analyse(records, { exclude: { bottomQuartile: true } })),
  ],
  ["Export their data set", inNode(() => dataSet(records))],
];

console.log("\n| Games of 150 rounds | Time | Target |\n| --- | --- | --- |");
for (const [name, time, target] of WORK) {
  const ms = await time();
  const verdict = target ? `${target / 1000} s${ms > target ? ", missed" : ""}` : "";
  console.log(`| ${name} | ${(ms / 1000).toFixed(2)} s | ${verdict} |`);
}
