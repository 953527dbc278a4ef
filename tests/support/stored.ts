import { readFileSync } from "node:fs";

/** A sample that a release wrote. It is never edited. */
export const stored = (name) => JSON.parse(readFileSync(`tests/stored/${name}.json`, "utf8"));
