// Runs the benchmarks. An argument names one part, or else keeps only the training workloads
// whose name holds it.
import { join } from "node:path";
import { isStale, root, run } from "../scripts/lib/shell.mjs";

const PARTS = ["training", "audits", "explainers", "studies", "article"];
const [wanted] = process.argv.slice(2);
const parts = PARTS.includes(wanted) ? [wanted] : wanted ? ["training"] : PARTS;

await import("../scripts/build.mjs");
const folder = join(root, "benches");
const installed = join(folder, "node_modules/.package-lock.json");
if (parts.includes("training") && isStale(installed, join(folder, "package-lock.json"))) {
  run("npm", ["ci", "--ignore-scripts"], { cwd: folder });
}
for (const part of parts) await import(`./${part}.mjs`);
