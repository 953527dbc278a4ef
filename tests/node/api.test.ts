import { readFileSync } from "node:fs";
import { join } from "node:path";
import typescript from "typescript";
import { expect, test } from "vitest";

const reference = readFileSync("docs/api.md", "utf8");
const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const entries = Object.keys(exports)
  .filter((path) => exports[path].types)
  .map((path) => ({ name: `consonance${path.slice(1)}`, types: exports[path].types }));

const program = typescript.createProgram(
  entries.map(({ types }) => types),
  { module: typescript.ModuleKind.Preserve, noLib: true, types: [] },
);

/** Values and types alike, from the built declarations. */
function exportsOf(types) {
  const checker = program.getTypeChecker();
  const entry = checker.getSymbolAtLocation(program.getSourceFile(types));
  return checker.getExportsOfModule(entry).map(({ name }) => name);
}

/** The rows of the tables under an entry's heading that name exports in their first cell. */
function rowsOf(entry) {
  const section = reference.split(/^## /m).find((text) => text.startsWith(`\`${entry}\`\n`));
  return section.match(/^\| `.*/gm);
}

const anchorsOf = (page) =>
  Array.from(readFileSync(join("docs", page), "utf8").matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(entries)("docs/api.md names each export of $name, and no other", ({ name, types }) => {
  const named = rowsOf(name).flatMap((row) => row.split("|")[1].match(/(?<=`)\w+(?=`)/g));
  expect(named.sort()).toEqual(exportsOf(types).sort());
});

test("each row links to a page, or a section, that exists", () => {
  for (const row of entries.flatMap(({ name }) => rowsOf(name))) {
    const [, page, anchor] = /\]\(([\w-]+\.md)(?:#(.+?))?\)/.exec(row) ?? [];
    expect(page, row).toBeDefined();
    expect(anchorsOf(page), row).toContainEqual(anchor ?? expect.any(String));
  }
});
