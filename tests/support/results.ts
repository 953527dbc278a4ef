import { expect } from "vitest";

/** A file for `setInputFiles`, from text, bytes or a value to write as JSON. */
export const file = (name, contents) => ({
  name,
  mimeType: "",
  buffer: Buffer.from(contents.length === undefined ? JSON.stringify(contents) : contents),
});

export const expectTally = (page, label, count) =>
  expect
    .poll(() => page.locator(".tallies div", { hasText: label }).locator("dd").textContent())
    .toBe(String(count));
