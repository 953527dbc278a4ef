// Times training beside its peers. An argument keeps only the workloads whose name holds it.
import { join } from "node:path";
import { isStale, root, run } from "../scripts/lib/shell.mjs";

await import("../scripts/build.mjs");
const folder = join(root, "benches");
if (isStale(join(folder, "node_modules/.package-lock.json"), join(folder, "package-lock.json"))) {
  run("npm", ["ci", "--ignore-scripts"], { cwd: folder });
}
await import("./training.mjs");
