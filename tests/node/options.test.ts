import * as api from "consonance";
import { expect, test } from "vitest";
import { rowsOf } from "../support/tables.js";

const table = await rowsOf(await api.dataset("mortality"), 0, 200);
const model = await api.train(table);
const scored = await api.readTable("id,truth,old_score,new_score\na,1,0.9,0.8\nb,0,0.2,0.6");
const records = await api.readRecords({}, []);
const record = (await api.startRun({}, { participant: "p" })).record();
const destination = { kind: "datapipe", url: "http://127.0.0.1:1", experimentId: "a" };
const [arrays, background] = [{ truth: [0, 1], old: [0, 1] }, table];

/** Each function's arguments. The last holds its options. */
const ARGUMENTS = {
  analyse: [records, {}],
  audit: [scored, {}],
  auditReport: [await api.audit(scored), {}],
  bonusList: [records, {}],
  cases: [{ ...arrays, new: [0, 1] }],
  column: [table, "age", {}],
  combine: [model, model, { method: "blend", lambda: 1 }],
  compare: [{ ...arrays, new: [0, 1] }],
  compareExplanations: [model, model, table, { background }],
  dataSet: [records, {}],
  dataset: ["credit", {}],
  describeLabel: [table, {}],
  dropUnlabelled: [table, {}],
  evaluate: [model, table, { background }],
  explain: [model, table, { background }],
  exportStudy: [{}, {}],
  findStudy: ["{}", {}],
  guessColumns: [scored, {}],
  joinPredictions: [{ old: scored, new: scored }, {}],
  labels: [table, {}],
  nextCondition: [destination, {}],
  noiseFloor: [table, table, {}],
  predict: [model, table, {}],
  protect: [model, model, table, { compatibility: 0.9 }],
  protectPredictions: [scored, { compatibility: 0.9 }],
  readRecords: [{}, [], {}],
  readTable: ["a\n1", {}],
  rowWeights: [{ ...arrays, lambda: 1 }],
  sendRecord: [destination, record, {}],
  setKinds: [table, {}, {}],
  simulate: [{}, {}],
  simulateRecords: [{}, {}],
  splitForUpdate: [table, {}],
  splitTable: [table, {}],
  startRun: [{}, { participant: "p" }],
  studyFromExplanations: [model, table, { background, columns: ["age"] }],
  studyFromModels: [table, { old: model, plain: model, dissonance: model, columns: ["age"] }],
  studyLinks: [{}, "https://example.org/", {}],
  sweep: [table, {}],
  sweepPredictions: [scored, {}],
  takeRows: [table, [0], {}],
  train: [table, {}],
  trainGate: [table, {}],
};

test.each(Object.entries(ARGUMENTS))("%s refuses a misspelt option", async (name, args) => {
  await expect(api[name](...args.with(-1, { ...args.at(-1), sinal: 1 }))).rejects.toMatchObject({
    code: "invalid-option",
    message: expect.stringContaining("sinal"),
  });
});
