import { readFileSync } from "node:fs";

/** The whole programs in a Markdown file: its JavaScript blocks that start with a named import. */
export function examplesIn(file) {
  const blocks = readFileSync(file, "utf8").matchAll(/^```js\n(import \{.*?)^```/gms);
  return Array.from(blocks, ([, code]) => ({
    code,
    // A comment that starts with an arrow is a line that the program prints.
    prints: Array.from(code.matchAll(/\/\/ → (.*)/g), ([, line]) => `${line}\n`).join(""),
  }));
}
