import { column, compare, dataset, explain, labels, predict, readTable, train } from "consonance";
import { expect, test } from "vitest";
import { randomFrom } from "../support/predictions.js";
import { reference, rowsOf } from "../support/tables.js";

const TRAINING_ROWS = 5000;
const tables = { credit: await dataset("credit"), mortality: await dataset("mortality") };
const heldOut = (name, count) =>
  rowsOf(tables[name], TRAINING_ROWS, count && TRAINING_ROWS + count);

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
/** Our weights and the expected ones, side by side. */
const paired = (found, expected) =>
  expected.flatMap((weights, row) =>
    Object.keys(weights).map((name) => [found[row].weights[name], weights[name]]),
  );
const squaredError = (pairs) => mean(pairs.map(([a, b]) => (a - b) ** 2));

function correlation(pairs) {
  const [a, b] = [0, 1].map((side) => mean(pairs.map((pair) => pair[side])));
  const moment = (of) => mean(pairs.map(([x, y]) => of(x - a, y - b)));
  return moment((x, y) => x * y) / Math.sqrt(moment((x) => x * x) * moment((_, y) => y * y));
}

test.each(reference("shap"))(
  "SHAP is shap's exact values, for a model and as a function (%#)",
  async ({ model, weights }) => {
    const [background, rows] = [
      await rowsOf(tables.mortality, 0, 100),
      await heldOut("mortality", 4),
    ];
    const chances = await predict(model, rows);
    for (const subject of [model, (batch) => predict(model, batch)]) {
      const found = await explain(subject, rows, { background, label: "hospdead" });
      expect(Math.max(...paired(found, weights).map(([a, b]) => Math.abs(a - b)))).toBeLessThan(
        2e-5,
      );
      found.forEach(({ base, output, weights, probability }, row) => {
        expect(Object.values(weights).reduce((sum, weight) => sum + weight, base)).toBeCloseTo(
          output,
          10,
        );
        expect([1 / (1 + Math.exp(-output)), probability]).toEqual(
          Array(2).fill(expect.closeTo(chances[row], 6)),
        );
      });
    }
  },
);

function blocks({ columns, rowCount }) {
  const ofBlock = (row, start) => {
    const x = columns.slice(start, start + 6).map(({ numbers }) => numbers[row]);
    return Math.tanh(x.reduce((a, b) => a + b)) + Math.max(x[0] * x[1], x[2]);
  };
  const sums = new Float64Array(rowCount);
  for (let start = 0; start < columns.length; start += 6)
    sums.forEach((_, row) => (sums[row] += ofBlock(row, start)));
  return sums;
}

test.each(reference("kernel"))(
  "sampled SHAP errs no more than shap's kernel explainer with $samples coalitions",
  async ({ model, cells, samples, weights, error }) => {
    const table = cells
      ? await readTable([Object.keys(weights[0]), ...cells].join("\n"))
      : tables.credit;
    const [background, rows] = [
      await rowsOf(table, 0, 10),
      await (cells ? rowsOf(table, 10) : heldOut("credit", 8)),
    ];
    const errors = [];
    for (let seed = 0; seed < (cells ? 3 : 20); seed++) {
      const found = await explain(model ?? blocks, rows, {
        background,
        samples,
        seed,
        logOdds: !model,
      });
      errors.push(squaredError(paired(found, weights)));
    }
    expect(Math.sqrt(mean(errors))).toBeLessThanOrEqual(error);
  },
);

test.each(reference("lime"))(
  "LIME's mean weights on $dataset are lime's",
  async ({ dataset, model, weights }) => {
    const [background, rows] = [
      await rowsOf(tables[dataset], 0, TRAINING_ROWS),
      await heldOut(dataset, 8),
    ];
    const runs = await Promise.all(
      Array.from({ length: 20 }, (_, seed) =>
        explain(model, rows, { method: "lime", background, seed }),
      ),
    );
    const each = runs.map((found) => paired(found, weights));
    const pairs = each[0].map(([, theirs], at) => [mean(each.map((run) => run[at][0])), theirs]);
    const relativeError = Math.sqrt(squaredError(pairs) / mean(pairs.map(([, b]) => b * b)));
    expect(correlation(pairs)).toBeGreaterThan(0.995);
    expect(relativeError).toBeLessThan(0.07);
  },
);

/** A rule's coverage, and its precision on samples that are drawn here as anchor-exp draws them. */
async function measure(model, background, cells, { probability, anchor }, random) {
  const all = [...Array(background.rowCount).keys()];
  const passes = (row, name) =>
    anchor.conditions.every(({ column, test, value }) => {
      const cell = cells[column][row];
      const holds = {
        "<=": cell <= Number(value),
        ">": cell > Number(value),
        "=": cell === value,
        missing: cell === null,
      };
      return (name && name !== column) || holds[test];
    });
  const anyOf = (rows) => rows[Math.floor(random() * rows.length)];
  const drawn = Array.from({ length: 1000 }, () => anyOf(all));
  const columns = background.columns.map((source) => {
    const isBound = anchor.conditions.some(({ column }) => column === source.name);
    const passing = isBound ? all.filter((row) => passes(row, source.name)) : [];
    const rows = drawn.map((row) => (!isBound || passes(row, source.name) ? row : anyOf(passing)));
    const key = source.numbers ? "numbers" : "codes";
    return { ...source, [key]: source[key].constructor.from(rows, (row) => source[key][row]) };
  });
  const chances = await predict(model, { rowCount: drawn.length, columns });
  const hits = chances.filter((chance) => chance > 0.5 === probability > 0.5);
  return [hits.length / drawn.length, all.filter((row) => passes(row)).length / all.length];
}

test.each(reference("anchors"))(
  "anchors on $dataset are as precise and as wide as anchor-exp's",
  async ({ dataset, model, rows, ...theirs }) => {
    const background = await rowsOf(tables[dataset], 0, TRAINING_ROWS);
    const cells = {};
    for (const { name } of background.columns) cells[name] = await column(background, name);
    const found = await explain(model, await heldOut(dataset, rows), {
      method: "anchors",
      background,
    });
    const random = randomFrom(1);
    const measured = [];
    for (const one of found) measured.push(await measure(model, background, cells, one, random));
    const [precision, coverage] = [0, 1].map((figure) => mean(measured.map((one) => one[figure])));
    expect(precision).toBeGreaterThanOrEqual(theirs.precision);
    expect(coverage).toBeGreaterThanOrEqual(theirs.coverage);
    expect(found.map(({ anchor }) => anchor.coverage)).toEqual(measured.map(([, share]) => share));
    expect(mean(found.map(({ anchor }) => anchor.precision))).toBeCloseTo(precision, 2);
  },
);

test.each(reference("ebm"))(
  "the EBM on $rows rows of $dataset with $pairs pairs is as good as interpret's",
  async ({ dataset, rows, pairs, ...theirs }) => {
    const [background, held] = [
      await rowsOf(tables[dataset], 0, rows),
      await heldOut(dataset, undefined),
    ];
    const model = await train(background, { kind: "ebm", pairs, seed: 1 });
    const [truth, chances] = [await labels(held), await predict(model, held)];
    const { auc } = (await compare({ truth, old: chances, new: chances })).new;
    const logLoss = mean(chances.map((chance, row) => -Math.log(truth[row] ? chance : 1 - chance)));
    const found = await explain(model, await heldOut(dataset, 100), { method: "ebm", background });
    const terms = Object.entries<number[]>(theirs.terms).flatMap(([name, values]) =>
      values.map((value, row) => [found[row].weights[name], value]),
    );
    expect(auc).toBeGreaterThan(theirs.auc - 0.005);
    expect(logLoss).toBeLessThan(theirs.logLoss + 0.005);
    expect(correlation(terms)).toBeGreaterThan(0.9);
  },
);
