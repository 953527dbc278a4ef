// Prints the paper's Table 2 beside ours, as Markdown. Recidivism needs an argument: the path of
// ProPublica's compas-scores-two-years.csv, or --download to fetch it from the publisher.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setUp } from "./lib/setup.mjs";

const [compas] = process.argv.slice(2);
const file =
  compas && compas !== "--download"
    ? readFileSync(resolve(process.env.INIT_CWD ?? ".", compas))
    : undefined;

setUp();
const { buildPackage } = await import("./lib/package.mjs");
await buildPackage();
const { dataset, sweep } = await import("../pkg/index.node.js");
const published = new URL("../www/site/lab/published-table2.json", import.meta.url);

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const headings = [
  "Model",
  "Data",
  "AUC, old",
  "AUC, new",
  "Compatibility",
  "On positives",
  "On negatives",
];
printRow(headings);
printRow(headings.map(() => "---"));

for (const { kind, data, paper } of JSON.parse(readFileSync(published, "utf8"))) {
  if (data === "recidivism" && !compas) continue;
  const table = await dataset(data, data === "recidivism" ? { file } : {});
  const { old, points } = await sweep(table, {
    kind,
    methods: ["new-error"],
    lambdas: [0],
    repeats: 500,
    seed: 1,
  });
  const [{ auc, compatibility, compatibilityByClass: byClass }] = points;
  const figures = [old.auc, auc, compatibility, byClass.positive, byClass.negative];
  const beside = (ours, at) => ours.toFixed(3) + (at in paper ? ` (${paper[at].toFixed(2)})` : "");
  printRow([kind, data, ...figures.map(beside)]);
}
if (!compas)
  console.error(
    "\nFor recidivism, add `-- path/to/compas-scores-two-years.csv` or `-- --download`.",
  );
