import browserslist from "browserslist";
import { createRequire } from "node:module";

export const compatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

const compareVersions = (a, b) => a.localeCompare(b, "en", { numeric: true });

/** The oldest version of each browser in .browserslistrc, by MDN's name for the browser. */
const OLDEST = new Map(
  browserslist()
    .map((entry) => entry.replace("ios_saf", "safari_ios").split(/[ -]/))
    .sort(([, a], [, b]) => compareVersions(b, a)),
);

/** One of our browsers that lacks a feature of MDN's data, such as "firefox 89", if any does. */
export function browserLacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return undefined;
  const hasIt = ([browser, oldest]) =>
    [support[browser]].flat().some(({ version_added: added, flags, alternative_name: alias }) => {
      return added && !flags && !alias && compareVersions(added.replace("≤", ""), oldest) <= 0;
    });
  return [...OLDEST].find((entry) => !hasIt(entry))?.join(" ");
}
