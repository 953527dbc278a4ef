import { test } from "vitest";
import { expectNodesBits } from "../support/seeded.js";
import { useWebKit } from "../support/webkit.js";

const page = useWebKit();

test("one seed gives Node's models, audits, explanations and games, to the bit", async () => {
  await page.open("play/");
  await expectNodesBits(page.evaluate, page.url("pkg/index.js"));
});
