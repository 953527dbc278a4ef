import {
  analyse,
  dataSet,
  preset,
  readRecords,
  simulate,
  simulateRecords,
} from "../pkg/index.node.js";
import { zipSync } from "fflate";
import { timeOnPage } from "./page.mjs";
import { inNode, printTimes } from "./timing.mjs";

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
const timeOnThePage = () =>
  timeOnPage({
    path: "results/",
    files: { "study.json": JSON.stringify(study), "records.zip": zip },
    prepare: (page) => page.locator(".tallies").waitFor(),
    work: async (page, paths) => {
      await page.getByLabel("Add files").setInputFiles(paths);
      await page.locator(".tallies", { hasText: "10,000" }).waitFor();
    },
  });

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

await printTimes("Games of 150 rounds", WORK);
