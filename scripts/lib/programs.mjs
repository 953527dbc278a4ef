// Finds the programs that the browser tests drive, and installs them where it may.
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { attempt, findOnPath } from "./shell.mjs";

/** Each is sought in its `variable`, then by its `names` on the PATH, then in its usual `places`. */
const PROGRAMS = {
  chromium: {
    variable: "CHROMIUM_PATH",
    names: ["chromium", "google-chrome", "chromium-browser"],
    places: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
      chromium.executablePath(),
    ],
    debianPackage: "chromium",
  },
  firefox: {
    variable: "FIREFOX_PATH",
    // A snap has a /tmp of its own, so it would not see the tests' profile.
    names: existsSync("/snap/bin/firefox") ? ["firefox-esr"] : ["firefox-esr", "firefox"],
    places: [
      "/Applications/Firefox.app/Contents/MacOS/firefox",
      "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
    ],
    debianPackage: "firefox-esr",
  },
  webkitDriver: { names: ["WebKitWebDriver"], debianPackage: "webkit2gtk-driver" },
  xvfb: { names: ["Xvfb"], debianPackage: "xvfb" },
};

export function findProgram(program) {
  const { variable, names, places = [] } = PROGRAMS[program];
  const named = variable && process.env[variable];
  return (named ? [named] : [findOnPath(names), ...places]).find(
    (path) => path && existsSync(path),
  );
}

/** Like `findProgram`, but as root it first installs a missing program with apt. */
export function installProgram(program) {
  if (!findProgram(program) && process.getuid?.() === 0 && findOnPath(["apt-get"])) {
    const { debianPackage } = PROGRAMS[program];
    attempt("apt-get", ["update", "-qq"]);
    attempt("apt-get", ["install", "-y", "-qq", debianPackage]);
  }
  return findProgram(program);
}
