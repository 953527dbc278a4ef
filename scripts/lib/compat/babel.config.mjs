import { createRequire } from "node:module";
import { cssLiterals } from "./css-literals.mjs";
import { POLYFILLS } from "./polyfills.mjs";

const { version } = createRequire(import.meta.url)("core-js-pure/package.json");

/** "Pure" polyfills are imported where they are used, and change no global. */
const polyfills = [
  "polyfill-corejs3",
  {
    method: "usage-pure",
    version,
    // Without this, Babel never supplies `at`.
    proposals: true,
    shouldInjectPolyfill: (name, isNeeded) => isNeeded && Object.values(POLYFILLS).includes(name),
  },
];

const typescript = [
  "@babel/preset-typescript",
  { allowDeclareFields: true, onlyRemoveTypeImports: true },
];

// Node's files need nothing lowered, but for a report's styles, which a browser will read.
export default (api) =>
  api.env("web")
    ? {
        sourceType: "unambiguous",
        presets: [["@babel/preset-env", { bugfixes: true }], typescript],
        plugins: [cssLiterals, polyfills],
      }
    : { presets: [typescript], plugins: [cssLiterals] };
