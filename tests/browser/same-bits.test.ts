import { test } from "vitest";
import { expectNodesBits } from "../support/seeded.js";
import { useSite } from "../support/site.js";

const site = useSite();

test("one seed gives Node's models, audits, explanations and games, to the bit", async () => {
  const page = await site.open("play/");
  await expectNodesBits((source) => page.evaluate(source), site.url("pkg/index.js"));
});
