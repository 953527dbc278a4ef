import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { examplesIn } from "../support/examples.js";

const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
const examples = pages.flatMap((page) =>
  examplesIn(`docs/${page}`).map((example) => ({ page, ...example })),
);

test.each(examples)("an example in $page prints what it says (%#)", ({ code, prints }) => {
  const options = { input: code, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(prints);
});
