import { readStudy, replay, resumeRun, startRun } from "consonance";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";

const STUDY = {
  phases: [{ rounds: 20 }, { update: "incompatible", accuracy: 0.85, announce: true }],
};
const ORIGINAL = readFileSync("tests/game/original-config.json");

function finish(run, action = "accept") {
  let score = 0;
  while (!run.view().done) score += run.act(action, run.view().round * 1000).reward;
  return score;
}

describe("readStudy", () => {
  test("takes text, bytes and objects alike, and reads its own result", async () => {
    const study = await readStudy(STUDY);
    const text = JSON.stringify(STUDY);
    const bytes = new TextEncoder().encode(`\uFEFF${text}`);
    for (const source of [text, bytes, bytes.buffer, study]) {
      expect(await readStudy(source)).toEqual(study);
    }
    expect(study).toMatchObject({ version: 1, feedbackMs: 1500, objectMix: "shared" });
  });

  test("an original config plays the same before and after it is converted", async () => {
    const study = await readStudy(ORIGINAL);
    const run = await startRun(study, { participant: "p1" });
    finish(run);
    expect(await replay(ORIGINAL, run.record())).toMatchObject({ done: true, bestScore: 476 });
  });

  test("a refusal is an Error with a code, the field and a remedy", async () => {
    const error = await readStudy({ phases: [{ errorOutside: 0.3 }] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    expect(error).toMatchObject({ code: "invalid-study", field: "phases[0].accuracy" });
    expect(error.message).toContain("use an accuracy from 0 to 0.7");
  });

  test.each([
    ["nothing", undefined],
    ["a list", []],
    ["a misspelt field", { phase: [] }],
    ["NaN", { phases: [{ accuracy: NaN }] }],
    ["UTF-16", Buffer.from("\uFEFF{}", "utf16le")],
  ])("refuses %s", async (_, source) => {
    await expect(readStudy(source)).rejects.toMatchObject({ code: "invalid-study" });
  });
});

describe("a run", () => {
  test("shows only what a player may know", async () => {
    const run = await startRun(STUDY, { participant: "p1" });
    const text = expect.any(String);
    expect(run.view()).toEqual({
      done: false,
      round: 1,
      rounds: 40,
      object: { color: text, shape: text, size: text, texture: text },
      features: ["color", "shape", "size", "texture"],
      advice: expect.stringMatching(/defective$/),
      announcement: null,
      updateRound: null,
      accuracy: 0.8,
      payoff: { acceptRight: 4, acceptWrong: -16, computeRight: 0, computeWrong: 0 },
      score: 0,
      balance: 0,
      bonus: 0,
    });
    expect(run.record()).toMatchObject({ boundaries: [], rounds: [] });
  });

  test("replays to the score that was played, and a changed record does not", async () => {
    const run = await startRun(STUDY, { participant: "p1" });
    const score = finish(run);
    const record = run.record();
    expect(score).toBe(33 * 4 - 7 * 16);
    expect(await replay(STUDY, JSON.stringify(record))).toMatchObject({
      score,
      updateRounds: [21],
    });

    record.rounds[5].reward = 100;
    const refusal = { code: "invalid-record", field: "rounds[5].reward" };
    await expect(replay(STUDY, record)).rejects.toMatchObject(refusal);
    await expect(resumeRun(STUDY, record)).rejects.toMatchObject(refusal);
  });

  test("resumes where it stopped", async () => {
    const run = await startRun(STUDY, { participant: "p1" });
    run.act("accept", 700);
    const resumed = await resumeRun(STUDY, run.record());
    expect(resumed.view()).toEqual(run.view());
    finish(run);
    finish(resumed);
    expect(resumed.record()).toEqual(run.record());
  });

  test("goes on after a bad action", async () => {
    const run = await startRun(STUDY, { participant: "p1" });
    expect(() => run.act("skip", 0)).toThrow(/"accept" or "compute"/);
    expect(() => run.act("accept")).toThrow(/timeMs/);
    expect(run.act("compute", 0)).toEqual({ adviceWasRight: expect.any(Boolean), reward: 0 });
    expect(run.view().round).toBe(2);
  });

  test.each([[{}], [{ participant: " " }], [{ participant: "p", arm: "b" }], [{ id: "p" }]])(
    "does not start with %j",
    async (options) => {
      await expect(startRun(STUDY, options)).rejects.toMatchObject({ code: "invalid-option" });
    },
  );

  test("keeps features whose names mean something to JavaScript", async () => {
    const study = await readStudy('{ "features": { "__proto__": ["a", "b"], "1": [1, 2] } }');
    const run = await startRun(study, { participant: "p1" });
    expect(run.view().features).toEqual(["__proto__", "1"]);
    expect(Object.keys(run.view().object)).toContain("__proto__");
    const score = finish(run);
    expect(await replay(study, run.record())).toMatchObject({ score });
  });
});

describe("docs/game.md", () => {
  const manual = readFileSync("docs/game.md", "utf8");
  const blocks = (language) =>
    [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
      ([, code]) => code,
    );

  test("its study has the compatibility that it gives", async () => {
    const run = await startRun(blocks("json")[0], { participant: "p1", arm: "incompatible" });
    finish(run);
    const { phases } = await replay(blocks("json")[0], run.record());
    expect(phases[1].compatibility).toBe(49 / 60);
  });
});
