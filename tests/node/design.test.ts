import Ajv from "ajv/dist/2020.js";
import {
  column,
  dataset,
  labels,
  outlineStudy,
  predict,
  preset,
  PRESET_NAMES,
  readStudy,
  recoverRecord,
  recoveryString,
  replay,
  simulate,
  simulateRecords,
  splitForUpdate,
  startRun,
  studyFromModels,
  studyProblems,
  train,
} from "consonance";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { refusal } from "../support/errors.js";

const schema = createRequire(import.meta.url)("consonance/study.schema.json");
const fitsSchema = new Ajv({ validateFormats: false }).compile(schema);
const fields = async (study) => (await studyProblems(study)).map(({ field }) => field);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe("a study file", () => {
  test.each(PRESET_NAMES)(
    "the preset %s plays, fits the schema, and lacks only consent and a destination",
    async (name) => {
      const study = await preset(name);
      expect([fitsSchema(study), fitsSchema(await readStudy(study))]).toEqual([true, true]);
      expect(await fields(study)).toEqual(["texts.consent", "destinations"]);
      const { arms } = await outlineStudy(study);
      expect(new Set(arms.map(({ code }) => code)).size).toBe(study.arms.length);
    },
  );

  test("the schema refuses what the reader refuses", async () => {
    for (const study of [
      { phase: [] },
      { phases: [{ update: "model" }] },
      { recruiter: { kind: "mturk" } },
    ]) {
      expect(fitsSchema(study)).toBe(false);
      await expect(readStudy(study)).rejects.toMatchObject({ code: "invalid-study" });
    }
  });

  test("the graded preset meets each compatibility", async () => {
    const study = await preset("graded-compatibility");
    const records = await simulateRecords(study, { players: 1 });
    const replays = await Promise.all(records.map((record) => replay(study, record)));
    expect(replays.map(({ phases }) => phases[1].compatibility)).toEqual([1, 0.95, 0.9, 0.85]);
  });

  test("mending what surrounds the game keeps its identity, and changing the game does not", async () => {
    const study = await preset("updates");
    const identity = async (changes) => (await outlineStudy({ ...study, ...changes })).identity;
    const around = {
      texts: {},
      questions: [],
      askForRule: false,
      destinations: [{ kind: "download" }],
    };
    expect(await identity(around)).toBe(await identity({}));
    expect(await identity({ seed: 1 })).not.toBe(await identity({}));
  });

  test("every arm has the same checkpoints, updated or not", async () => {
    const outline = await outlineStudy(await preset("updates-with-control"));
    expect(outline).toMatchObject({ sharedRounds: 75, filesPerParticipant: 5 });
    expect(outline.arms.map(({ checkpoints }) => checkpoints)).toEqual(
      Array(4).fill([0, 75, 90, 150]),
    );
    expect(outline.arms.map(({ updateRounds }) => updateRounds)).toEqual([[], [76], [76], [76]]);
  });

  test("all its problems are given at once", async () => {
    const study = {
      phases: [{ accuracy: 80 }],
      questions: [{ text: "?", options: ["a", "b"], answer: 2 }],
      recruiter: {
        kind: "prolific",
        codes: { complete: "C1", noConsent: "C1", failedCheck: "F", unsupported: "U" },
      },
      destinations: [{ kind: "datapipe" }],
    };
    expect(await fields(study)).toEqual([
      "phases[0].accuracy",
      "questions[0].answer",
      "recruiter.codes.noConsent",
      "recruiter.codes.failedUpload",
      "destinations[0].experimentId",
      "texts.consent",
    ]);
  });

  test.each([
    ["https://example.org/in?x=1", true],
    [" http://127.0.0.1:8000/in ", true],
    ["http://example.org/in", false],
    ["http://localhost.example.org/", false],
    ["http://localhost:80@example.org/", false],
    ["https://{id}.example.org/", false],
    ["javascript://x/%0Aalert(1)", false],
    ["example.org", false],
  ])("the address %s is allowed: %s", async (url, isAllowed) => {
    const study = {
      texts: { consent: "Yes?" },
      recruiter: { kind: "generic", idParameter: "id", returnUrl: url },
      destinations: [{ kind: "endpoint", url }],
    };
    expect(await fields(study)).toEqual(
      isAllowed ? [] : ["recruiter.returnUrl", "destinations[0].url"],
    );
  });
});

describe("a recovery string", async () => {
  const study = await preset("updates");
  const [record] = await simulateRecords(study, { players: 1 });
  const text = await recoveryString(record);

  test("gives back the whole record, even from a wrapped and quoted message", async () => {
    expect(text.length).toBeLessThan(2500);
    const message = `Hello: here it is\r\n> ${text.replace(/.{70}/g, "$&\r\n> ")}\r\nThanks`;
    expect(await recoverRecord(study, message)).toEqual(record);
  });

  test("is refused when cut short, mistyped or from another study", async () => {
    const mistyped = text.slice(0, 500) + (text[500] === "A" ? "B" : "A") + text.slice(501);
    for (const damaged of [text.slice(0, -40), mistyped]) {
      await expect(recoverRecord(study, damaged)).rejects.toMatchObject(
        refusal("invalid-record", "damaged"),
      );
    }
    await expect(recoverRecord({ seed: 9 }, text)).rejects.toMatchObject({ field: "study" });
  });
});

describe("simulated players", () => {
  const finals = ({ arms }) => arms.map(({ curve }) => Math.round(curve.at(-1) * 1e6) / 1e6);

  test("with fixed policies score what the quotas imply", async () => {
    const study = await preset("stochasticity");
    const scores = async (player) => finals(await simulate(study, { player, players: 3 }));
    expect(await scores("always-accept")).toEqual([0, 0, 0, 0]);
    expect(await scores("always-compute")).toEqual([0, 0, 0, 0]);
    expect(await scores("optimal")).toEqual([320, 304, 284, 92]);
    const [pair] = (await simulate(study, { player: "optimal" })).power;
    expect(pair).toMatchObject({
      bySize: [],
      needed: null,
      reason: expect.stringContaining("do not vary"),
    });
  });

  test("have the curves and bonuses that their records replay to", async () => {
    const [study, options] = [
      { ...(await preset("updates")), bonus: "floor-each-round" },
      { players: 5, seed: 3, noise: 0.5 },
    ];
    const records = await simulateRecords(study, options);
    expect(records.every(({ session }) => session.kind === "simulated")).toBe(true);
    for (const arm of (await simulate(study, options)).arms) {
      const own = await Promise.all(
        records.filter((record) => record.arm === arm.name).map((record) => replay(study, record)),
      );
      expect(arm.curve[99]).toBeCloseTo(mean(own.map(({ curve }) => curve[99].score)));
      expect(arm.meanBonus).toBeCloseTo(mean(own.map(({ bonus }) => bonus)));
      // Marvin is right in 60 rounds, and then in 64.
      expect(arm.mostBonus).toBe(124 * 4);
    }
  });

  test("that learn are hurt by an incompatible update, by more features and by less memory", async () => {
    const updates = await simulate(await preset("updates"));
    const [, compatible, incompatible] = finals(updates);
    expect(incompatible).toBeLessThan(compatible - 20);
    const { bySize, needed } = updates.power.find(
      ({ arms }) => arms.join() === "compatible,incompatible",
    );
    for (const { size, power } of bySize) expect(power >= 0.8).toBe(size >= needed);

    const byFeatures = finals(await simulate(await preset("features")));
    expect(byFeatures).toEqual(byFeatures.toSorted((a, b) => b - a));
    expect(finals(await simulate(await preset("features"), { memory: 4 }))[0]).toBeLessThan(
      byFeatures[0] - 50,
    );
  });

  test("are refused past the limit", async () => {
    await expect(simulateRecords({}, { players: 100_000 })).rejects.toMatchObject({
      code: "limit-exceeded",
      field: "players",
    });
  });
});

describe("a study on real models", async () => {
  const split = await splitForUpdate(await dataset("mortality"), { seed: 1 });
  const old = await train(split.old);
  const plain = await train(split.new);
  const dissonance = await train(split.new, {
    previous: { model: old, dissonance: "imitation", lambda: 3 },
  });
  const options = { old, plain, dissonance, columns: ["age", "disease"] };
  const made = await studyFromModels(split.test, options);

  test("meets its quota, and differs between arms far more than a random draw would", async () => {
    expect(made.plain).toEqual({ stillRight: 42, fixed: 9, newlyWrong: 6, stillWrong: 3 });
    expect(made.differing).toBeGreaterThan(2 * made.differingAtRandom);
    const [one, other] = await simulateRecords(made.study, { players: 1, player: "always-accept" });
    const [played, playedOther] = [await replay(made.study, one), await replay(made.study, other)];
    expect(played.phases.map(({ accuracy }) => accuracy)).toEqual([0.8, 0.85]);
    expect(played.curve.filter(({ newlyWrong }) => newlyWrong)).toHaveLength(6);
    expect(playedOther.curve.filter(({ newlyWrong }) => newlyWrong)).toHaveLength(
      made.dissonance.newlyWrong,
    );
  });

  test("shows one participant the same cases in both arms, with advice that differs as stated", async () => {
    const [first, second] = await Promise.all(
      ["plain", "dissonance"].map(async (arm) => {
        const run = await startRun(made.study, { participant: "p", arm });
        while (!run.view().done) run.act("accept", 0);
        return run.record().rounds;
      }),
    );
    expect(first.map(({ object }) => object)).toEqual(second.map(({ object }) => object));
    expect(first.filter(({ advice }, at) => advice !== second[at].advice)).toHaveLength(
      made.differing,
    );
  });

  test("holds only the chosen columns of real rows, with the models' own advice", async () => {
    expect(JSON.stringify(made.study)).not.toMatch(/weights|encoder|coma_score|hospital_day/);
    expect(fitsSchema(made.study)).toBe(true);
    const [ages, diseases, truth] = [
      await column(split.test, "age"),
      await column(split.test, "disease"),
      await labels(split.test),
    ];
    const scores = await Promise.all(
      [old, plain, dissonance].map((model) => predict(model, split.test)),
    );
    const real = Array.from(ages, (age, row) =>
      JSON.stringify({
        values: [String(Number(age.toPrecision(3))), diseases[row]],
        truth: truth[row] === 1,
        advice: scores.map((each) => each[row] > 0.5),
      }),
    );
    expect(made.study.cases.rows).toHaveLength(120);
    expect(made.study.cases.rows.filter((row) => !real.includes(JSON.stringify(row)))).toEqual([]);
  });

  test("is refused when it would show the label, or needs more cases than there are", async () => {
    await expect(
      studyFromModels(split.test, { ...options, columns: ["hospdead"] }),
    ).rejects.toMatchObject({ field: "columns" });
    const quota = { ...made.quota, newlyWrong: 100 };
    await expect(studyFromModels(split.test, { ...options, quota })).rejects.toMatchObject(
      refusal("invalid-option", "92 or fewer"),
    );
  });
});
