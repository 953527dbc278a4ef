import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { output, root, run, runTool } from "./shell.mjs";

export const GLUE = join(root, "www/engine/glue");

/**
 * Engines optimise a function only between its calls, so a hot one must not be merged into its
 * long-running caller. Merging also hides from gzip how alike the copies of a generic function are.
 */
const LITTLE_INLINING = "--one-caller-inline-max-function-size=20";
const FOR_SPEED = ["-O2", LITTLE_INLINING];
/** Sorting by name puts those copies side by side, within gzip's window. */
const FOR_SIZE = ["-Oz", LITTLE_INLINING, "--reorder-functions-by-name"];

/** The wasm files, by Cargo feature, with wasm-opt's flags for each. */
export const FEATURES = { game: FOR_SIZE, full: FOR_SPEED, formats: FOR_SPEED };

export const featureFlags = (feature) =>
  `--target ${WASM_TARGET} --no-default-features --features ${feature}`.split(" ");

/**
 * Compiles each wasm file and writes its glue. Work that is up to date is skipped. A quick build
 * gives the same results from a larger and slower file.
 */
export function buildWasm({
  quick = false,
  profile: chosen,
  features = Object.keys(FEATURES),
} = {}) {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  const target = JSON.parse(metadata).target_directory;
  for (const feature of features) {
    const flags = FEATURES[feature];
    const profile = chosen ?? `${quick ? "quick" : "wasm"}-${feature}`;
    run("cargo", ["build", "--locked", "--lib", "--profile", profile, ...featureFlags(feature)]);

    // By contents, because both kinds of build write the same files.
    const compiled = join(target, WASM_TARGET, profile, "consonance.wasm");
    const hash = createHash("sha256").update(readFileSync(compiled)).update(flags.join());
    const [digest, stamp] = [hash.digest("hex"), join(GLUE, `${feature}.sha256`)];
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) continue;

    rmSync(stamp, { force: true });
    console.error(`Binding ${feature}.wasm…`);
    run("cargo", ["run", "--locked", "-q", "-p", "glue", "--", compiled, GLUE, feature]);
    const [bound, finished] = [`${feature}_bg.wasm`, `${feature}.wasm`].map((n) => join(GLUE, n));
    if (quick) cpSync(bound, finished);
    else runTool("binaryen/bin/wasm-opt", [...flags, bound, "-o", finished]);
    writeFileSync(stamp, digest);
  }
}
