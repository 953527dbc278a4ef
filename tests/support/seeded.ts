import * as consonance from "consonance";
import { expect } from "vitest";
import { csvOf, elderly, patients } from "./predictions.js";

/** Runs in Node and, as source text, in a page. So it uses nothing from outside itself. */
async function seededResults(api, predictionsCsv) {
  const seed = 4_000_000_007;
  const results = {};
  const [table] = await api.splitTable(await api.dataset("mortality"), { rows: 1500, seed });
  const [training, heldOut] = await api.splitTable(table, { rows: 1000, seed });
  const [early] = await api.splitTable(training, { rows: 200, seed });
  const truth = await api.labels(heldOut);

  const updates = {};
  const dissonances = { logistic: "new-error", mlp: "imitation", ebm: "strict-imitation" };
  for (const [kind, dissonance] of Object.entries(dissonances)) {
    const model = await api.train(early, { kind, seed });
    const previous = { model, dissonance, lambda: 2 };
    const update = (updates[kind] = await api.train(training, { kind, seed, previous }));
    const [old, scores] = [await api.predict(model, heldOut), await api.predict(update, heldOut)];
    const comparison = await api.compare({ truth, old, new: scores });
    const repair = await api.protect(model, update, heldOut, { compatibility: 0.95 });
    results[kind] = { model, update, scores, comparison, repair };
  }
  results.sweep = await api.sweep(table, { lambdas: [0, 0.5, 4], repeats: 3, seed });
  results.audit = await api.audit(await api.readTable(predictionsCsv));

  const rows = await api.takeRows(heldOut, [0, 1, 2]);
  for (const method of api.EXPLAINERS) {
    results[method + " explanations"] = await api.explain(updates.mlp, rows, {
      method,
      background: training,
      seed,
    });
  }

  const study = {
    seed,
    phases: [
      { rounds: 75, errorInside: 0.85, errorOutside: 0.05, clauses: 2 },
      { update: { compatibility: 0.95 }, accuracy: 0.85 },
    ],
  };
  const run = await api.startRun(study, { participant: "Zoë" });
  for (let at = 0; !run.view().done; at++) run.act(at % 3 ? "accept" : "compute", at * 0.1);
  results.game = [run.record(), await api.replay(study, run.record())];

  const design = await api.preset("updates");
  results.simulation = await api.simulate(design, { players: 40, seed });
  const records = await api.simulateRecords(design, { players: 10, seed });
  results.analysis = await api.analyse(await api.readRecords(design, records));

  // JSON keeps every bit of a number, except of these.
  const isLostInJson = (number) => !Number.isFinite(number) || Object.is(number, -0);
  return JSON.stringify(results, (_, value) =>
    typeof value === "number" && isLostInJson(value) ? [String(value), String(1 / value)] : value,
  );
}

/** `evaluate` gives the value of a promise, written as source text, in a page. */
export async function expectNodesBits(evaluate, packageUrl) {
  const csv = csvOf(patients(2000, 1, elderly));
  const inBrowser = JSON.parse(
    await evaluate(
      `import("${packageUrl}").then((api) => (${seededResults})(api, ${JSON.stringify(csv)}))`,
    ),
  );
  const inNode = JSON.parse(await seededResults(consonance, csv));
  for (const [name, result] of Object.entries(inNode)) {
    expect.soft(inBrowser[name], name).toEqual(result);
  }
}
