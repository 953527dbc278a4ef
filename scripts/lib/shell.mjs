import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Stops with a message that says what is missing, and no stack trace. */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a command in the project's folder, and says whether it succeeded. */
export function attempt(command, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === "npm" && process.platform === "win32";
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell, ...options }).status === 0;
}

export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${[command, ...args].join(" ")}`);
}

/** Runs a Node script from an installed package, such as `typescript/bin/tsc`. */
export function runTool(script, args) {
  run(process.execPath, [join(root, "node_modules", script), ...args]);
}

/** What a command prints, or undefined if it is missing or fails. */
export function output(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function isStale(product, source) {
  return !existsSync(product) || statSync(product).mtimeMs < statSync(source).mtimeMs;
}
