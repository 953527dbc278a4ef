import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import webpack from "webpack";
import { packageConfigs, siteConfig } from "../../webpack.config.js";
import { root, runTool, stop } from "./shell.mjs";
import { buildWasm, FEATURES, GLUE } from "./wasm.mjs";

const PKG = join(root, "pkg");

async function bundle(configs) {
  const stats = await promisify(webpack)(configs);
  if (stats.hasErrors() || stats.hasWarnings()) stop(stats.toString("errors-warnings"));
}

/** Leaves out `Symbol.dispose`: users free nothing, and it needs a `lib` that they may not have. */
function copyGlueTypes(feature) {
  const folder = join(PKG, "types/engine/glue");
  const types = readFileSync(join(GLUE, `${feature}.d.ts`), "utf8");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${feature}.d.ts`), types.replace(/^ *\[Symbol\.dispose\].*\n/gm, ""));
}

export async function buildPackage() {
  buildWasm();
  console.error("Bundling the package…");
  // The rest is overwritten in place, since `npm start` may be serving it.
  rmSync(join(PKG, "types"), { recursive: true, force: true });
  for (const feature of Object.keys(FEATURES)) {
    cpSync(join(GLUE, `${feature}.wasm`), join(PKG, `${feature}.wasm`));
    copyGlueTypes(feature);
  }
  cpSync(join(root, "www/data"), join(PKG, "data"), { recursive: true });
  cpSync(join(root, "www/engine/study.schema.json"), join(PKG, "study.schema.json"));
  runTool("typescript/bin/tsc", ["--project", "tsconfig.package.json"]);
  await bundle(packageConfigs);
}

export async function buildSite() {
  await bundle([siteConfig]);
  // Other pages load the figures from here, with one script tag.
  cpSync(PKG, join(root, "dist/pkg"), { recursive: true });
}
