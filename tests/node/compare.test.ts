import { CASE_NAMES, cases, compare } from "consonance";
import { expect, test } from "vitest";
import { refusal } from "../support/errors.js";
import { reference } from "../support/tables.js";

/** Predictions for rows that are all positive, from whether each model is right. */
const rightness = (old, updated) => ({ truth: old.map(() => 1), old, new: updated });

test.each(reference("comparison"))(
  "scores match scikit-learn and SciPy (%#)",
  async ({ input, expected }) => {
    const result = await compare(input);
    for (const [path, value] of Object.entries(expected)) {
      expect(
        path.split(".").reduce((part, key) => part[key], result),
        path,
      ).toBeCloseTo(value, 10);
    }
  },
);

test.each(reference("mcnemar"))(
  "McNemar's p for $fixed against $newlyWrong is SciPy's",
  async ({ fixed, newlyWrong, p }) => {
    const old = Array.from({ length: fixed + newlyWrong }, (_, row) => Number(row >= fixed));
    const { mcnemarP } = await compare(
      rightness(
        old,
        old.map((right) => 1 - right),
      ),
    );
    expect(mcnemarP / p).toBeCloseTo(1, 7);
  },
);

test("tied scores count half, in any order of rows", async () => {
  for (const [truth, scores] of [
    [
      [0, 1, 1],
      [0.5, 0.9, 0.5],
    ],
    [
      [1, 1, 0],
      [0.5, 0.9, 0.5],
    ],
  ]) {
    expect((await compare({ truth, old: scores, new: scores })).new.auc).toBe(0.75);
  }
});

test("what is undefined is null, with a reason", async () => {
  const result = await compare(rightness([0, 0], [1, 0]));
  expect(result).toMatchObject({
    compatibility: null,
    rankCompatibility: null,
    new: { auc: null },
  });
  expect(result.reasons.compatibility).toMatch(/old model/);
  expect(result.new.reasons.auc).toMatch(/class/);
});

test("a model is wholly compatible with itself", async () => {
  const scores = [0.2, 0.7, 0.4, 0.9];
  expect(await compare({ truth: [0, 0, 1, 1], old: scores, new: scores })).toMatchObject({
    compatibility: 1,
    globallyCompatible: true,
    mcnemarP: 1,
  });
});

test("compatibility is not symmetric", async () => {
  const fourWrong = [0, 0, 0, 0, 1, 1, 1, 1, 1, 1];
  const oneWrong = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
  expect(await compare(rightness(fourWrong, oneWrong))).toMatchObject({
    counts: { stillRight: 6, fixed: 3, newlyWrong: 0, stillWrong: 1 },
    compatibility: 1,
    errorCompatibility: 1,
    globallyCompatible: true,
  });
  expect(await compare(rightness(oneWrong, fourWrong))).toMatchObject({
    compatibility: 6 / 9,
    errorCompatibility: 0.25,
    negativeFlipRate: 0.3,
    globallyCompatible: false,
  });
});

test("an update is locally compatible if its new errors lie where nobody trusted the model", async () => {
  const update = rightness([1, 1, 1, 0], [1, 1, 0, 1]);
  const local = async (trusted) => (await compare({ ...update, trusted })).local;
  expect(await local([true, true, false, true])).toMatchObject({
    compatible: true,
    compatibility: 1,
  });
  expect(await local([false, true, true, false])).toMatchObject({
    compatible: false,
    compatibility: 0.5,
  });
  expect(await local(undefined)).toBeNull();
});

test("each row's case follows from each model's threshold", async () => {
  const names = async (options) => Array.from(await cases(options), (code) => CASE_NAMES[code]);
  const update = rightness([0.6, 0.5, 0.6, 0.1], [0.7, 0.7, 0.5, 0.3]);
  expect(await names(update)).toEqual(["stillRight", "fixed", "newlyWrong", "stillWrong"]);
  expect(await names({ ...update, thresholds: { new: 0.2 } })).toEqual([
    "stillRight",
    "fixed",
    "stillRight",
    "fixed",
  ]);
});

test.each([
  [{ truth: [] }, "no rows"],
  [{ truth: [1, 2] }, "row 2"],
  [{ truth: ["1", "0"] }, "row 1"],
  [{ old: [0.5] }, "has 1 rows"],
  [{ old: [0.5, null] }, "row 2"],
  [{ new: [0.5, 3] }, "thresholds.new"],
  [{ new: Promise.resolve([]) }, "await"],
  [{ threshold: 0.3 }, "thresholds"],
])("refuses %j", async (fault, words) => {
  const sound = { truth: [1, 0], old: [0.6, 0.4], new: [0.7, 0.3] };
  await expect(compare({ ...sound, ...fault })).rejects.toMatchObject(
    refusal("invalid-option", words),
  );
});
