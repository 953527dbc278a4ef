import * as consonance from "consonance";
import { expect, test } from "vitest";
import { fingerprint, randomStudy } from "../support/plans.mjs";
import { stored } from "../support/stored.js";

test("version 1 studies keep their identities, boundaries, rounds and refusals", async () => {
  for (const [seed, released] of stored("plans-1").entries()) {
    expect(await fingerprint(consonance, randomStudy(seed)), `seed ${seed}`).toBe(released);
  }
});
