// Prints the paper's Table 2 beside ours, as Markdown.
import { readFileSync } from "node:fs";
import { dataSets } from "./lib/datasets.mjs";

const tables = await dataSets();
const { sweep } = await import("consonance");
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
  if (!tables[data]) continue;
  const { old, points } = await sweep(tables[data], {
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
