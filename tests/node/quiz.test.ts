import {
  analyse,
  bonusList,
  column,
  dataSet,
  dataset,
  outlineStudy,
  planQuiz,
  predict,
  preset,
  readRecords,
  readStudy,
  readTable,
  recoverRecord,
  recoveryString,
  replay,
  resumeRun,
  simulate,
  splitTable,
  startRun,
  studyFromExplanations,
  train,
} from "consonance";
import { csvParse } from "d3-dsv";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { scripted } from "../support/quiz.js";

const columns = ["credit_limit", "age", "months_late_sep", "months_late_aug", "bill_sep"];
const [background, heldOut] = await splitTable(await dataset("credit"), { rows: 3000, seed: 1 });
const model = await train(background, { columns });
const options = { background, columns, seed: 1, simulator: false as const };
const made = await studyFromExplanations(model, heldOut, {
  ...options,
  simulator: { rows: 100, repeats: 2 },
});
const { study } = made;
const { cases, quiz } = study;

async function play(participant, arm, right, rounds = Infinity) {
  const [run, views] = [await startRun(study, { participant, arm }), []];
  const choose = scripted(study, right);
  while (!run.view().done && views.length < rounds) {
    views.push(run.view());
    expect(run.answer(choose(run.view()), 1000 * views.length)).toBeUndefined();
  }
  return { run, views, record: run.record() };
}
const HALF = { forward: [8, 8], counterfactual: [8, 8] };
const changed = (change) => {
  const copy = structuredClone(study);
  change(copy);
  return copy;
};

describe("the draw", () => {
  const outcome = (row) => `${cases.rows[row].advice[0]} ${cases.rows[row].truth}`;
  const tally = (keys) => [...new Set(keys)].map((key) => keys.filter((k) => k === key).length);

  test("has as many true and false positives and negatives in each part, and no row twice", async () => {
    expect(tally(quiz.examples.map(outcome))).toEqual([4, 4, 4, 4]);
    expect(tally(quiz.forward.map(outcome))).toEqual([4, 4, 4, 4]);
    expect(tally(quiz.counterfactual.map(({ row, flips }) => outcome(row) + flips))).toEqual(
      Array(8).fill(2),
    );
    expect(new Set(made.rows).size).toBe(48);
    const [scores, truth] = [
      await predict(model, heldOut),
      await column(heldOut, model.label.column),
    ];
    expect(cases.rows.map((_, row) => outcome(row))).toEqual(
      made.rows.map((row) => `${scores[row] > 0.5} ${String(truth[row]) === "1"}`),
    );
  });

  test("has edits of which exactly half flip the real model, whatever their size", async () => {
    const csv = [columns, ...quiz.counterfactual.map(({ values }) => values)].join("\n");
    const kinds = Object.fromEntries(columns.map((name) => [name, "number" as const]));
    const after = await predict(model, await readTable(csv, { kinds }));
    const flips = quiz.counterfactual.map(
      ({ row }, at) => after[at] > 0.5 !== cases.rows[row].advice[0],
    );
    expect(flips).toEqual(quiz.counterfactual.map((edit) => edit.flips));
    expect(flips.filter(Boolean)).toHaveLength(8);
    const sizes = (flipping) =>
      quiz.counterfactual
        .filter((edit) => edit.flips === flipping)
        .map(
          ({ row, values }) =>
            values.filter((value, at) => value !== cases.rows[row].values[at]).length,
        )
        .sort();
    expect(sizes(true)).toEqual(sizes(false));
    expect(sizes(true)[0]).toBeGreaterThan(0);
  });

  test("has bars that add up to the model's side, on a scale that ends at 100", () => {
    for (const { explanations } of [study.arms[1], study.arms[4]]) {
      expect(Math.max(...explanations.flatMap(({ weights }) => weights.map(Math.abs)))).toBe(100);
    }
    for (const { row, reasons, weights } of study.arms[1].explanations) {
      const sum = weights.reduce((total, weight) => total + weight);
      // Each of the six bars is rounded.
      expect(cases.rows[row].advice[0] ? sum : -sum).toBeGreaterThan(-3);
      expect(reasons).toHaveLength(4);
    }
  });

  test("names no hidden column, and says how much of an explanation is shown", async () => {
    const shown = ["age", "months_late_sep"];
    const few = await studyFromExplanations(model, heldOut, { ...options, columns: shown });
    expect(few.hidden).toEqual(["credit_limit", "months_late_aug", "bill_sep"]);
    expect(few.study.quiz.hiddenColumns).toBe(3);
    for (const name of few.hidden) expect(JSON.stringify(few.study)).not.toContain(name);
    expect(few.explainers[0].shownShare).toBeLessThan(0.95);
    expect(made.explainers[0].shownShare).toBeCloseTo(1);
  });

  test("refuses what cannot be balanced or would give the answer away", async () => {
    const refused = (changes, rows = heldOut) =>
      expect(studyFromExplanations(model, rows, { ...options, ...changes })).rejects;
    await refused({ counterfactual: 12 }).toThrow("multiple of 8");
    await refused({ columns: [model.label.column] }).toThrow("give the answer away");
    await refused({ columns: ["sex"] }).toThrow("too few edits");
    await refused({ methods: [] }).toThrow("methods");
    await refused({}, (await splitTable(heldOut, { rows: 60, seed: 1 }))[0]).toThrow(
      "more held-out rows",
    );
  });
});

describe("a run", () => {
  test.each(["none", "SHAP", "Anchors"])(
    "in the arm %s shows only what its part allows",
    async (arm) => {
      const { views, run } = await play("p1", arm, HALF);
      expect(views).toHaveLength(96);
      for (const { quiz: round, advice, score, balance } of views) {
        const isForward = round.task === "forward";
        expect(round.explanation !== null).toBe(round.isPost && !isForward && arm !== "none");
        expect([advice === null, round.truth === null]).toEqual([isForward, isForward]);
        expect([score, balance]).toEqual([0, 0]);
      }
      const shown = (isPost) =>
        views
          .filter((view) => view.quiz.isPost === isPost)
          .map((view) => JSON.stringify([view.object, view.quiz.edited]))
          .sort();
      expect(shown(true)).toEqual(shown(false));
      expect(run.view().balance).toBe(32 * 3);
    },
  );

  test("has the same views if every answer that it asks for is the opposite", async () => {
    const opposite = changed(({ cases, quiz }) => {
      for (const row of quiz.forward) cases.rows[row].advice[0] = !cases.rows[row].advice[0];
      for (const edit of quiz.counterfactual) edit.flips = !edit.flips;
    });
    const { views, record } = await play("p1", "LIME", HALF);
    const run = await startRun(opposite, { participant: "p1", arm: "LIME" });
    for (const [at, view] of views.entries()) {
      expect(run.view()).toEqual(view);
      run.answer(record.rounds[at].action as "next", at);
    }
  });

  test("resumes, recovers from a string, and refuses tampering or a game's action", async () => {
    const { run, record } = await play("p1", "EBM", HALF, 20);
    expect((await resumeRun(study, record)).view()).toEqual(run.view());
    expect(await recoverRecord(study, await recoveryString(record))).toEqual(record);
    expect(() => run.act("accept", 1e6)).toThrow("does not offer");
    expect(() => run.answer("next", 1e6)).toThrow("does not offer");
    const other = record.rounds[17].action === "positive" ? "negative" : "positive";
    for (const change of [
      { action: other },
      { action: "accept" },
      { reward: 9 },
      { advice: "positive" },
    ]) {
      const rounds = record.rounds.map((round, at) =>
        at === 17 ? { ...round, ...change } : round,
      );
      await expect(replay(study, JSON.stringify({ ...record, rounds }))).rejects.toThrow(
        "rounds[17]",
      );
    }
  });
});

describe("the file", () => {
  const identity = async (file) => (await outlineStudy(file)).identity;

  test("keeps the simulator's gains outside its identity, and explanations inside", async () => {
    expect(study.arms[1].simulated.map((gain) => gain.test)).toContain("leakFree");
    const own = await identity(study);
    expect(await identity(changed(({ arms }) => delete arms[1].simulated))).toBe(own);
    expect(await identity(changed(({ arms }) => arms[1].explanations[0].weights[0]++))).not.toBe(
      own,
    );
  });

  test("leaves a game's identity as its records hold it", async () => {
    expect(await identity(await preset("updates"))).toBe("5cdc277dc9113734");
  });

  test.each([
    ["arms[1].explanations", ({ arms, quiz }) => (arms[1].explanations[0].row = quiz.forward[0])],
    [
      "quiz.counterfactual",
      ({ quiz }) => (quiz.counterfactual[0].flips = !quiz.counterfactual[0].flips),
    ],
    ["quiz", ({ quiz }) => (quiz.forward[0] = quiz.examples[0])],
    ["quiz", ({ quiz }) => (quiz.forward[0] = 999)],
    ["quiz", (file) => delete file.cases],
    ["quiz.cents", ({ quiz }) => (quiz.cents = -1)],
  ])("is refused at %s", async (field, change) => {
    await expect(readStudy(changed(change))).rejects.toMatchObject({ field });
  });
});

test("the analysis finds a known gain, tests it against no explanations, and pays for right answers", async () => {
  const GAINS = { none: 1, SHAP: 5, LIME: 3, Anchors: 1, EBM: 2 };
  const files = [(await play("leaver", "LIME", HALF, 32)).record];
  for (const [arm, gain] of Object.entries(GAINS)) {
    for (const [at, luck] of [-1, 0, 0, 1].entries()) {
      const right = { forward: [8, 8 + gain + luck], counterfactual: [10, 10 + luck] };
      files.push((await play(`${arm}${at}`, arm, right)).record);
    }
  }
  const records = await readRecords(study, files);
  const { arms, contrasts, measure } = await analyse(records, { exclude: { sameAnswer: true } });
  expect(measure).toBe("forwardGain");
  expect(arms.map(({ measures }) => 16 * measures.forwardGain.value)).toEqual(Object.values(GAINS));
  expect(arms[1].measures).toMatchObject({
    forwardPre: { value: 0.5 },
    counterfactualPost: { value: 0.625 },
    counterfactualGain: { value: 0 },
  });
  expect(arms[2].dropout).toMatchObject({ started: 5, vanished: 1 });
  expect(contrasts.map(({ arms, difference }) => [...arms, 16 * difference.value])).toEqual([
    ["SHAP", "none", 4],
    ["LIME", "none", 2],
    ["Anchors", "none", 0],
    ["EBM", "none", 1],
  ]);
  expect(contrasts.map(({ holmP }) => holmP < 0.01)).toEqual([true, false, false, false]);
  expect((await bonusList(records)).text).toContain("SHAP3,1.29\n");

  const zip = unzipSync(await dataSet(records));
  const sheet = (level) =>
    csvParse(strFromU8(zip[`data/study-explanations_level-${level}_data.csv`]));
  const post = sheet("round").filter(
    (row) => [row.arm, row.phase, row.task].join() === "SHAP,post,forward",
  );
  expect(post.filter(({ correct }) => correct === "true")).toHaveLength(4 * 13);
  expect(sheet("participant").map((row) => row.forward_gain)).toContain("0.375");
});

test("the plan agrees with the textbook's sample size, and simulated players refuse a quiz", async () => {
  const { forward, mostBonus, meanBonus } = await planQuiz(study, { accuracy: 0.6, gain: 0.1 });
  // The normal approximation, at 5% over four explainers; Student's t needs a person or two more.
  const normal = ((2.4977 + 0.8416) ** 2 * (3 * 0.24 + 0.21)) / 16 / 0.1 ** 2;
  expect(forward.needed - normal).toBeGreaterThan(0);
  expect(forward.needed - normal).toBeLessThan(3);
  expect(mostBonus).toBe(192);
  expect(meanBonus).toBeCloseTo(96 * (1.2 + 0.08));
  await expect(simulate(study)).rejects.toThrow("planQuiz");
});
