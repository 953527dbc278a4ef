import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { attempt, findOnPath, root, stop } from "./shell.mjs";

const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function findChromium() {
  return (
    process.env.CHROMIUM_PATH ??
    findOnPath(["chromium", "google-chrome", "chromium-browser"]) ??
    [...USUAL_PLACES, chromium.executablePath()].find(existsSync)
  );
}

/** The path of a Chromium, installed first if there is none. */
export function installChromium() {
  if (!findChromium() && process.getuid?.() === 0 && findOnPath(["apt-get"])) {
    attempt("apt-get", ["update", "-qq"]);
    attempt("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"]);
  }
  if (!findChromium()) {
    const playwright = join(root, "node_modules/playwright-core/cli.js");
    attempt(process.execPath, [playwright, "install", "chromium"]);
  }
  const path = findChromium();
  if (!path || !existsSync(path)) {
    stop("Chromium is missing. Install Chromium or Chrome, or set CHROMIUM_PATH to its program.");
  }
  return path;
}

export function launchChromium() {
  return chromium.launch({ executablePath: installChromium() });
}
