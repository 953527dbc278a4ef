// Runs before anything is installed, so it imports only Node's own modules.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, output, root, run, stop } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const read = (file) => readFileSync(join(root, file), "utf8");
const isOlder = (version, needed) => version.localeCompare(needed, "en", { numeric: true }) < 0;

export function setUp() {
  checkNode();
  installPackages();
  checkRust();
  installWasmTarget();
}

function checkNode() {
  const needed = JSON.parse(read("package.json")).engines.node.slice(2);
  if (isOlder(process.versions.node, needed)) {
    stop(`Node ${needed} or later is needed; this is ${process.versions.node}.`);
  }
}

function installPackages() {
  const { packages } = JSON.parse(read("package-lock.json"));
  const isInstalled = (name) => {
    const folder = `node_modules/${name}`;
    const manifest = `${folder}/package.json`;
    return (
      existsSync(join(root, manifest)) &&
      JSON.parse(read(manifest)).version === packages[folder].version
    );
  };
  const { dependencies, devDependencies } = packages[""];
  if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  }
}

function checkRust() {
  const needed = /^rust-version = "(.*)"/m.exec(read("Cargo.toml"))[1];
  const version = output("cargo", ["--version"])?.split(" ")[1];
  if (!version) stop("Rust is missing: `cargo` did not run. Install it from https://rustup.rs.");
  if (isOlder(version, needed)) {
    stop(`Rust ${needed} or later is needed; this is ${version}. Run \`rustup update\`.`);
  }
}

function installWasmTarget() {
  const library = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (library && existsSync(library)) return;
  if (!attempt("rustup", ["target", "add", WASM_TARGET])) {
    stop(
      `Rust's ${WASM_TARGET} target is missing, and rustup could not add it. Install it from ` +
        `where your Rust came from (conda-forge calls it rust-std-${WASM_TARGET}).`,
    );
  }
}

export function installLinters() {
  for (const [command, component] of [
    ["fmt", "rustfmt"],
    ["clippy", "clippy"],
  ]) {
    if (output("cargo", [command, "--version"])) continue;
    if (!attempt("rustup", ["component", "add", component])) {
      stop(`Rust's ${component} is missing, and rustup could not add it.`);
    }
  }
}
