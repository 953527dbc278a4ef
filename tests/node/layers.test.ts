import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";

const layers = Array.from(
  readFileSync("src/lib.rs", "utf8").matchAll(/^(?:pub )?mod (\w+);/gm),
  ([, name]) => name,
);
const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter(
  (path) => path.endsWith(".rs") && path !== "lib.rs",
);

/** Unit tests may reach into any layer. */
function codeOf(path) {
  return path.endsWith("tests.rs")
    ? ""
    : readFileSync(join("src", path), "utf8").split("#[cfg(test)]\nmod tests {")[0];
}

test("each module of the crate imports only from those that lib.rs declares above it", () => {
  const upward = files.flatMap((path) => {
    const own = layers.indexOf(path.split(sep)[0].replace(".rs", ""));
    const used = Array.from(codeOf(path).matchAll(/\bcrate::(\w+)/g), ([, name]) => name);
    return used.filter((name) => layers.indexOf(name) > own).map((name) => `${path} uses ${name}`);
  });
  expect(layers).toContain("explain");
  expect(upward).toEqual([]);
});

test("only the exports name a JavaScript type", () => {
  const naming = files.filter((path) => /\b(js_sys|web_sys|wasm_bindgen)\b/.test(codeOf(path)));
  expect(new Set(naming.map((path) => path.split(sep)[0]))).toEqual(new Set(["wasm"]));
});
