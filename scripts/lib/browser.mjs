import { join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { findProgram, installProgram } from "./programs.mjs";
import { attempt, output, root, stop } from "./shell.mjs";

/** The oldest that is known to have every WebDriver BiDi command that Playwright sends. */
const OLDEST_FIREFOX = 153;

/** Playwright's own preferences switch off telemetry and updates, but not Remote Settings. */
const NO_REMOTE_SETTINGS = {
  prefs: { "services.settings.server": "data:,#remote-settings-dummy/v1" },
  // Without it, a release build ignores that preference.
  env: { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
};

/** The path of a Chromium, installed first if there is none. */
export function installChromium() {
  if (!installProgram("chromium")) {
    const playwright = join(root, "node_modules/playwright-core/cli.js");
    attempt(process.execPath, [playwright, "install", "chromium"]);
  }
  return (
    findProgram("chromium") ??
    stop("Chromium is missing. Install Chromium or Chrome, or set CHROMIUM_PATH to its program.")
  );
}

/** Installs Firefox if it can, and says what is still missing, if anything. */
export function firefoxObstacle() {
  const path = installProgram("firefox");
  const version = path && /\d+/.exec(output(path, ["--version"]) ?? "")?.[0];
  if (Number(version) >= OLDEST_FIREFOX) return undefined;
  return `Install Firefox ${OLDEST_FIREFOX} or later (not as a snap), or set FIREFOX_PATH to its program.`;
}

export function launchChromium() {
  return chromium.launch({ executablePath: installChromium() });
}

/** Stock Firefox, driven over WebDriver BiDi. */
export function launchFirefox({ prefs = {}, downloadsPath = undefined } = {}) {
  const obstacle = firefoxObstacle();
  if (obstacle) throw new Error(obstacle);
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("firefox"),
    firefoxUserPrefs: { ...NO_REMOTE_SETTINGS.prefs, ...prefs },
    env: { ...process.env, ...NO_REMOTE_SETTINGS.env },
    downloadsPath,
  });
}
