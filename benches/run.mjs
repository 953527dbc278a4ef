// Runs the benchmarks. The argument `studies` runs only those; any other keeps only the training
// workloads whose name holds it.
import { join } from "node:path";
import { isStale, root, run } from "../scripts/lib/shell.mjs";

const [wanted] = process.argv.slice(2);
await import("../scripts/build.mjs");
if (wanted !== "studies") {
  const folder = join(root, "benches");
  if (isStale(join(folder, "node_modules/.package-lock.json"), join(folder, "package-lock.json"))) {
    run("npm", ["ci", "--ignore-scripts"], { cwd: folder });
  }
  await import("./training.mjs");
}
if (!wanted || wanted === "studies") await import("./studies.mjs");
