import { dataset, explain, predict, readStudy, recoverRecord, replay, startRun } from "consonance";
import { expect, test } from "vitest";
import { randomFrom } from "../support/predictions.js";
import { stored } from "../support/stored.js";
import { rowsOf } from "../support/tables.js";

const TRIES = Number(process.env.DAMAGE_TRIES ?? 150);
const ODD = [
  null,
  true,
  -1,
  0,
  1,
  2,
  0.5,
  255,
  65_536,
  2 ** 32,
  1e38,
  -1e308,
  "",
  "x",
  "\u0000",
  [],
  {},
  [[]],
  [0],
];

/** A copy in which one part, chosen by a random walk, is replaced, removed or repeated. */
function damaged(value, random) {
  const anyOf = (items) => items[Math.floor(random() * items.length)];
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || random() < 0.03) return anyOf(ODD);
  const [key, copy, act] = [
    anyOf(keys),
    Array.isArray(value) ? [...value] : { ...value },
    random(),
  ];
  if (act > 0.12) copy[key] = damaged(value[key], random);
  else if (!Array.isArray(copy)) delete copy[key];
  else copy.splice(Number(key), 1, ...(act < 0.06 ? [] : [value[key], value[key]]));
  return copy;
}

/** Each damaged copy must work, or be refused in the package's own words. */
async function expectNoCrash(sample, use, damage = damaged) {
  let refused = 0;
  for (let seed = 0; seed < TRIES; seed++) {
    await use(damage(sample, randomFrom(seed))).catch(({ code, message }) => {
      expect(code, `seed ${seed}: ${message}`).toMatch(/^(invalid-|unknown-column|limit-exceeded)/);
      refused++;
    });
  }
  expect(refused).toBeGreaterThan(TRIES / 4);
}

const rows = await rowsOf(await dataset("mortality"), 0, 3);

test.each(stored("models-1"))("a damaged $model.kind model never crashes a worker", ({ model }) =>
  expectNoCrash(model, async (copy) => {
    expect((await predict(copy, rows)).every((p) => p >= 0 && p <= 1)).toBe(true);
    await explain(copy, rows, { background: rows, samples: 60 });
  }),
);

test.each(stored("studies-1"))(
  "a damaged study, record or recovery string of $about never crashes the game",
  async ({ study, record, recovery }) => {
    await expectNoCrash(study, async (copy) =>
      (await startRun(await readStudy(JSON.stringify(copy)), { participant: "p" })).view(),
    );
    await expectNoCrash(record, (copy) => replay(study, JSON.stringify(copy)));
    const retyped = (text, random) => {
      const at = Math.floor(random() * text.length);
      return (
        text.slice(0, at) +
        "A9-é "[Math.floor(5 * random())] +
        text.slice(at + Math.floor(3 * random()))
      );
    };
    await expectNoCrash(recovery, (copy) => recoverRecord(study, copy), retyped);
  },
);
