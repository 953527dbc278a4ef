import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { isStale, output, root, run, runTool } from "./shell.mjs";

export const GLUE = join(root, "www/engine/glue");

/**
 * The wasm files, by Cargo feature, with wasm-opt's flags for each. Engines optimise a function
 * only between its calls, so a hot one must not be merged into its long-running caller.
 */
export const FEATURES = {
  game: ["-Oz"],
  full: ["-O2", "--one-caller-inline-max-function-size=20"],
};

export const featureFlags = (feature) =>
  `--target ${WASM_TARGET} --no-default-features --features ${feature}`.split(" ");

/** Compiles each wasm file and writes its glue. Work that is up to date is skipped. */
export function buildWasm() {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  const target = JSON.parse(metadata).target_directory;
  for (const [feature, flags] of Object.entries(FEATURES)) {
    const profile = `wasm-${feature}`;
    run("cargo", ["build", "--locked", "--lib", "--profile", profile, ...featureFlags(feature)]);

    const compiled = join(target, WASM_TARGET, profile, "consonance.wasm");
    const optimised = join(GLUE, `${feature}.wasm`);
    if (!isStale(optimised, compiled)) continue;
    console.error(`Optimising ${feature}.wasm…`);
    run("cargo", ["run", "--locked", "-q", "-p", "glue", "--", compiled, GLUE, feature]);
    const bound = join(GLUE, `${feature}_bg.wasm`);
    runTool("binaryen/bin/wasm-opt", [...flags, bound, "-o", optimised]);
  }
}
