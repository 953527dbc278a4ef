import {
  compare,
  dataset,
  labels,
  predict,
  readTable,
  rowWeights,
  setKinds,
  train,
} from "consonance";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/errors.js";
import { largestGap, loans, loansCsv, reference, rowsOf } from "../support/tables.js";

const KINDS = ["logistic", "mlp"];
const DISSONANCES = ["new-error", "imitation", "strict-imitation"];

async function score(old, updated, table) {
  const truth = await labels(table, updated);
  return compare({ truth, old: await predict(old, table), new: await predict(updated, table) });
}

describe("beside scikit-learn", () => {
  test.each(reference("logistic"))(
    "logistic probabilities on $dataset with categories $categories are within 1e-3",
    async ({ dataset: name, categories, old, plain, updates }) => {
      const kinds = Object.fromEntries(categories.map((column) => [column, "category"]));
      const all = await setKinds(await dataset(name), kinds);
      const [table, checked] = [await rowsOf(all, 0, 5000), await rowsOf(all, 5000, 5300)];
      const gap = async (model, expected) => largestGap(await predict(model, checked), expected);

      const model = await train(await rowsOf(all, 0, 200));
      expect(await gap(model, old)).toBeLessThan(1e-3);
      expect(await gap(await train(table), plain)).toBeLessThan(1e-3);
      for (const { dissonance, lambda, expected } of updates) {
        const updated = await train(table, { previous: { model, dissonance, lambda } });
        expect(await gap(updated, expected), `${dissonance} ${lambda}`).toBeLessThan(1e-3);
      }
    },
  );

  test.each(reference("perceptron"))(
    "a perceptron $hidden on $rows rows of $dataset is at most 0.01 of AUC behind",
    async ({ dataset: name, rows, hidden, epochs, auc }) => {
      const all = await dataset(name);
      const [table, heldOut] = [await rowsOf(all, 0, rows), await rowsOf(all, 5000)];
      let mean = 0;
      for (let seed = 0; seed < 10; seed++) {
        const model = await train(table, { kind: "mlp", hidden, epochs, seed });
        mean += (await score(model, model, heldOut)).new.auc / 10;
      }
      expect(mean).toBeGreaterThan(auc - 0.01);
    },
  );
});

describe.each(KINDS)("a %s model", (kind) => {
  test("learns from 200 rows with its defaults", async () => {
    const table = await loans(3000);
    const model = await train(await rowsOf(table, 0, 200), { kind, seed: 1 });
    expect((await score(model, model, await rowsOf(table, 200))).new.auc).toBeGreaterThan(0.78);
  });

  test("is plain versioned JSON that predicts the same after a round trip", async () => {
    const table = await loans(300);
    const model = await train(table, { kind, seed: 1 });
    expect(model).toMatchObject({ format: "consonance-model", version: 1, kind });
    expect(model.label).toEqual({ column: "late", positive: "yes", negative: "no" });
    const restored = JSON.parse(JSON.stringify(model));
    expect(await predict(restored, table)).toEqual(await predict(model, table));
    await expect(predict({ ...model, version: 2 }, table)).rejects.toMatchObject(
      refusal("invalid-model", "Upgrade"),
    );
    await expect(predict({ ...model, layers: [] }, table)).rejects.toMatchObject({
      field: "layers",
    });
  });

  test("matches columns by name, needs no label, and takes unseen levels", async () => {
    const model = await train(await loans(300), { kind, seed: 1 });
    const usual = await readTable("income,age,city\n1000,30,Rome\n70000,,Oslo\n500,40,Kyiv");
    const mixed = await readTable(
      "city,x,age,income\nRome,1,30,1000\nOslo,2,,70000\nBern,3,40,500",
    );
    expect(await predict(model, mixed)).toEqual(await predict(model, usual));
    await expect(predict(model, await readTable("income,age\n1,2\n3,4"))).rejects.toMatchObject(
      refusal("unknown-column", '"city"'),
    );
  });

  test("predicts one row as it does among many", async () => {
    const csv = loansCsv(300);
    const model = await train(await readTable(csv), { kind, seed: 1 });
    const [header, ...lines] = csv.split("\n");
    const among = await predict(model, await readTable(csv));
    for (const row of [
      0,
      lines.findIndex((line) => line.includes("NA")),
      lines.findIndex((line) => line.includes(",,")),
    ]) {
      const [alone] = await predict(model, await readTable(`${header}\n${lines[row]}`));
      expect(alone).toBeCloseTo(among[row], 6);
    }
  });

  test("is the plain model at λ 0", async () => {
    const table = await loans(500);
    const model = await train(await rowsOf(table, 0, 40));
    const { layers } = await train(table, { kind, seed: 1 });
    for (const dissonance of DISSONANCES) {
      const previous = { model, dissonance, lambda: 0 };
      expect((await train(table, { kind, seed: 1, previous })).layers).toEqual(layers);
    }
  });

  test.each(DISSONANCES)(
    "with %s makes fewer new errors against another kind and other columns",
    async (dissonance) => {
      const all = await dataset("mortality");
      const [table, heldOut] = [await rowsOf(all, 0, 5000), await rowsOf(all, 5000)];
      const model = await train(await rowsOf(all, 0, 400), {
        kind: KINDS.find((other) => other !== kind),
        columns: ["age", "disease", "cancer"],
        seed: 1,
      });
      const newlyWrong = async (lambda) => {
        const updated = await train(table, {
          kind,
          seed: 1,
          previous: { model, dissonance, lambda },
        });
        return (await score(model, updated, heldOut)).counts.newlyWrong;
      };
      expect(await newlyWrong(16)).toBeLessThan((await newlyWrong(0)) / 2);
    },
  );

  test("is refused with one class only, or with nothing to learn from", async () => {
    await expect(train(await readTable("x,y\n1,1\n2,1\n3,1"), { kind })).rejects.toMatchObject(
      refusal("one-class", '"y"'),
    );
    await expect(train(await readTable("x,y\n5,1\n5,0\n5,1"), { kind })).rejects.toMatchObject({
      code: "no-usable-column",
    });
  });
});

describe("train", () => {
  test("repeats a perceptron from its seed, given or minted", async () => {
    const table = await loans(300);
    const first = await train(table, { kind: "mlp" });
    expect(await train(table, { kind: "mlp", seed: first.training.seed })).toEqual(first);
    const other = await train(table, { kind: "mlp", seed: first.training.seed + 1 });
    expect(other.layers).not.toEqual(first.layers);
  });

  test("keeps the previous model's positive class, or turns it round when told", async () => {
    const table = await loans(400);
    const model = await train(await rowsOf(table, 0, 40), { positive: "no" });
    const previous = { model, dissonance: "imitation", lambda: 3 };
    const kept = await train(table, { previous });
    const turned = await train(table, { previous, positive: "yes" });
    expect([kept.label.positive, turned.label.positive]).toEqual(["no", "yes"]);
    const complement = (await predict(turned, table)).map((p) => 1 - p);
    expect(largestGap(await predict(kept, table), complement)).toBeLessThan(1e-4);
  });

  test("knows opposite positive classes however they are spelt", async () => {
    const spelt = (no, yes) => readTable(`x,y\n1,${no}\n2,${yes}\n1.5,${no}\n3,${yes}`);
    const [digits, words] = [await spelt(0, 1), await spelt("no", "yes")];
    const [old, updated] = [await train(digits, { positive: 0 }), await train(words)];
    const [truth, scores] = [await labels(words, updated), await predict(old, words)];
    await expect(rowWeights({ truth, old: scores, lambda: 1 })).rejects.toThrow("same `positive`");
    await expect(score(old, updated, words)).rejects.toMatchObject(
      refusal("invalid-label", "same `positive`"),
    );
  });

  test.each([{}, { kind: "mlp" }, { kind: "ebm", pairs: 1 }])(
    "with %o, the last report is of the end",
    async (recipe) => {
      const reports = [];
      await train(await readTable("x,y\n1,0\n2,1\n1.5,0\n3,1"), {
        ...recipe,
        onProgress: (report) => reports.push(report),
      });
      expect(reports.at(-1).done).toBe(reports.at(-1).total);
    },
  );

  test("never lets two models' opposite positive classes turn a comparison round", async () => {
    const withShare = (share) =>
      readTable(
        `x,y\n${Array.from({ length: 100 }, (_, x) => `${x / 7},${x < share ? "ja" : "nein"}`).join("\n")}`,
      );
    const [early, late] = [await withShare(45), await withShare(55)];
    const [old, updated] = [await train(early), await train(late)];
    expect([old.label.positive, updated.label.positive]).toEqual(["ja", "nein"]);
    await expect(labels(late)).rejects.toMatchObject({ field: "positive" });
    await expect(score(old, updated, late)).rejects.toMatchObject(
      refusal("invalid-label", "same `positive`"),
    );
    expect((await score(old, await train(late, { positive: "ja" }), late)).old.accuracy).toBe(0.9);
  });

  test("says what is wrong with the usual slips", async () => {
    const table = await loans(50);
    const model = await train(table);
    await expect(predict(table, model)).rejects.toThrow("predict(model, table)");
    await expect(predict(JSON.stringify(model), table)).rejects.toThrow("parsed");
    await expect(train(loans(50))).rejects.toThrow("await");
    await expect(train([[1], [2]], [0, 1])).rejects.toThrow("Expected a table");
    await expect(train(table, { signal: new AbortController() })).rejects.toMatchObject({
      field: "signal",
    });
    await expect(train(table, { seed: 1.5 })).rejects.toThrow("whole number");
  });

  test("reports divergence, and never gives a broken model", async () => {
    const training = train(await loans(500), { kind: "mlp", learningRate: 1e6, seed: 1 });
    await expect(training).rejects.toMatchObject({ code: "diverged", field: "learningRate" });
  });

  test.each([
    [{ lable: "late" }, "lable"],
    [{ kind: "forest" }, "kind"],
    [{ kind: null }, "kind"],
    [{ kind: "mlp", hidden: [0] }, "hidden[0]"],
    [{ hidden: [8] }, "hidden"],
    [{ seed: -1 }, "seed"],
    [{ l2: NaN }, "l2"],
    [{ columns: ["late"] }, "columns"],
  ])("names the option at fault in %j", async (options, field) => {
    await expect(train(await loans(50), options)).rejects.toMatchObject({
      code: "invalid-option",
      field,
    });
  });

  test("reports progress and can be cancelled", async () => {
    const table = await loans(2000);
    const reports = [];
    await train(table, { kind: "mlp", epochs: 5, onProgress: (report) => reports.push(report) });
    expect(reports.at(-1)).toEqual({ done: 5, total: 5 });

    const stop = new AbortController();
    const options = {
      kind: "mlp",
      epochs: 100_000,
      signal: stop.signal,
      onProgress: () => stop.abort(),
    };
    await expect(train(table, options)).rejects.toMatchObject({
      code: "cancelled",
      name: "AbortError",
    });
    expect((await train(table)).kind).toBe("logistic");
  });
});
