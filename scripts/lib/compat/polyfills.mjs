/**
 * The built-ins that the build supplies wherever they are used: core-js's name for each, by its
 * name on MDN. Lint refuses any other that a browser of ours lacks. They are listed because
 * core-js would also replace `Map`, `URL` or `push` for their rare bugs, in every page.
 */
export const POLYFILLS = {
  "Array.at": "es.array.at",
  "Array.findLast": "es.array.find-last",
  "Array.findLastIndex": "es.array.find-last-index",
  "Array.toReversed": "es.array.to-reversed",
  "Array.toSorted": "es.array.to-sorted",
  "Array.toSpliced": "es.array.to-spliced",
  "Array.with": "es.array.with",
  "Object.hasOwn": "es.object.has-own",
  // Babel supplies every `at` under this name.
  "String.at": "esnext.string.at",
};
