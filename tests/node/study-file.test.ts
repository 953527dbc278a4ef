import { analyse, outlineStudy, readRecords, readStudy, studyProblems, taskOf } from "consonance";
import { expect, test } from "vitest";
import { played } from "../support/records.js";

const identity = async (study) => (await outlineStudy(study)).identity;
const colour = (draw) => ({
  features: [
    { name: "Farbe", values: ["rot", "blau"], draw },
    { name: "Form", values: ["rund", "eckig"] },
  ],
});

test("the currency is part of a study's identity, and its words and drawings are not", async () => {
  const plain = await identity(colour(undefined));
  const drawn = colour({ as: "color", values: ["red", "#00f"] });
  expect(await identity({ ...drawn, language: "de", currency: " usd" })).toBe(plain);
  expect(await identity({ ...drawn, currency: "EUR" })).not.toBe(plain);
  expect((await readStudy(drawn)).features[0].draw).toEqual(drawn.features[0].draw);
});

test("a currency has the decimals that Intl gives it", async () => {
  for (const currency of ["USD", "EUR", "GBP", "CNY", "JPY", "KRW", "CLP", "ISK", "KWD", "TND"]) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency });
    const decimals = format.resolvedOptions().maximumFractionDigits;
    expect((await outlineStudy({ currency })).money).toEqual({ currency, decimals });
  }
});

test.each([
  [{ language: "de_DE" }, "language"],
  [{ language: "German" }, "language"],
  [{ currency: "€" }, "currency"],
  [{ curency: "EUR" }, "curency"],
  [colour({ as: "color", values: ["rot", "blau"] }), "features.Farbe.draw"],
  [colour({ as: "color", values: ["red", "red"] }), "features.Farbe.draw"],
  [colour({ as: "shape", values: ["circle"] }), "features.Farbe.draw"],
  [colour({ as: "smell", values: [] }), "features[0].draw.as"],
])("%j is refused at %s", async (study, field) => {
  const error = await readStudy(study).catch((error) => error);
  expect(error).toMatchObject({ field, message: `${field}: ${error.problem}` });
  expect(await studyProblems(study)).toContainEqual({ field, message: error.problem });
});

test("a study's task is known even while it is impossible", async () => {
  expect(await taskOf({ phases: "many", quiz: null })).toBe("caja");
  expect(await taskOf({ quiz: {} })).toBe("simulatability");
});

test("results have their own task's measures, and on request the intervals that a page shows", async () => {
  const phases = [{ rounds: 10 }];
  const study = { arms: ["many", "few"].map((name) => ({ name, phases })) };
  const choose = (at) => () => (at === 0 ? "compute" : "accept");
  const files = [0, 1, 2, 3, 4, 5, 6].map((at) =>
    played(study, `p${at}`, { arm: at < 5 ? "many" : "few", choose: choose(at % 5) }),
  );
  const records = await readRecords(study, await Promise.all(files));
  const [plain, shown] = await Promise.all([analyse(records), analyse(records, { display: true })]);
  expect(Object.keys(plain.arms[0].measures)).toEqual(plain.measures.map(({ name }) => name));
  await expect(analyse(records, { measure: "forwardGain" })).rejects.toThrow("overReliance");

  // Four of five accept every error: 0.8 ± 2.776 × 0.2.
  expect(plain.arms[0].measures.overReliance.high).toBeCloseTo(1.3553, 4);
  expect(shown.arms[0].measures.overReliance).toMatchObject({ value: 0.8, high: 1 });
  expect(shown.arms[1].measures.overReliance).toMatchObject({ low: null, isTooFew: true });
  expect(shown.contrasts[0].difference).toMatchObject({ low: null, isTooFew: true });
});
