import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, isStale, root, run, stop } from "./shell.mjs";

/** The path of a Python that has the reference libraries, set up in .venv on first use. */
export function installPython() {
  const onWindows = process.platform === "win32";
  const python = join(root, ".venv", onWindows ? "Scripts/python.exe" : "bin/python");
  const [requirements, bare] = ["", "-bare"].map((end) =>
    join(root, `scripts/requirements${end}.txt`),
  );
  const stamp = join(root, ".venv/installed");
  if (isStale(stamp, requirements) || isStale(stamp, bare)) {
    if (!attempt(onWindows ? "python" : "python3", ["-m", "venv", ".venv"])) {
      stop("Python 3.11 or later, with its venv module, is needed to run scikit-learn.");
    }
    const install = ["-m", "pip", "install", "--quiet", "--requirement"];
    run(python, [...install, requirements]);
    run(python, [...install, bare, "--no-deps"]);
    writeFileSync(stamp, "");
  }
  return python;
}
