// Every check: formatting, linters, types and, unless --lint is given, all the tests.
import { installLinters, setUp } from "./lib/setup.mjs";
import { run, runTool } from "./lib/shell.mjs";
import { FEATURES, featureFlags } from "./lib/wasm.mjs";

setUp();
installLinters();
await import("./build.mjs");

const clippy = (flags) => run("cargo", ["clippy", "--locked", ...flags, "--", "-D", "warnings"]);
run("cargo", ["fmt", "--all", "--check"]);
clippy(["--workspace", "--all-targets"]);
for (const feature of Object.keys(FEATURES)) clippy(featureFlags(feature));
runTool("prettier/bin/prettier.cjs", ["--check", "."]);
runTool("eslint/bin/eslint.js", ["--max-warnings", "0", "."]);
runTool("typescript/bin/tsc", []);

if (!process.argv.includes("--lint")) {
  const { installChromium } = await import("./lib/browser.mjs");
  installChromium();
  run("cargo", ["test", "--locked"]);
  runTool("vitest/vitest.mjs", ["run"]);
}
