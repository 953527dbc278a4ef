import { outlineStudy, preset, PRESET_NAMES, readStudy, studyProblems } from "consonance";
import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { withValue } from "../../www/forms/paths.js";
import { followDefaults } from "../../www/site/design/defaults.js";
import { draftCheck } from "../../www/site/design/draft-shape.js";
import { History } from "../../www/site/design/history.js";
import { renameFeature, withValues } from "../../www/tasks/caja/design/feature-edits.js";
import { gameProcedure } from "../../www/tasks/caja/messages/templates.js";
import { procedureDefaults } from "../../www/tasks/defaults.js";
import { simulatabilityProcedure } from "../../www/tasks/simulatability/messages/templates.js";
import { randomFrom } from "../support/predictions.js";

// The package's elements need a browser, and their drawings need only its list of colours.
vi.mock("consonance/elements", () => import("../../www/elements/game/drawing.js"));
vi.stubGlobal("CSS", { supports: (_, value) => ["yellow", "purple", "green"].includes(value) });

const hasDraftShape = draftCheck(JSON.parse(readFileSync("pkg/study.schema.json", "utf8")));
const TRANSLATED = ["de", "fr", "es", "zh"];
const identity = async (study) => (await outlineStudy(study)).identity;
const blanks = (text) => text.match(/\[\[.+?\]\]/g);
const wordsOf = ({ texts, questions }) => [
  ...Object.values<string>(texts).flatMap((text) => text.split(/\n+/)),
  ...questions.flatMap(({ text, options }) => [text, ...options]),
];

describe("default texts", () => {
  test.each(TRANSLATED)(
    "in %s have the English ones' blanks and answers, and none of their lines",
    (tag) => {
      for (const procedure of [
        (language) => gameProcedure({ language }),
        (language) => gameProcedure({ language, cases: {} }),
        simulatabilityProcedure,
      ]) {
        const [english, translated] = [procedure("en"), procedure(tag)];
        expect(wordsOf(translated)).toHaveLength(wordsOf(english).length);
        expect(wordsOf(translated).filter((line) => wordsOf(english).includes(line))).toEqual([]);
        expect(blanks(translated.texts.consent)).toHaveLength(14);
        expect(translated.questions.map(({ answer }) => answer)).toEqual(
          english.questions.map(({ answer }) => answer),
        );
      }
    },
  );

  test("say nothing that a payoff or a currency could make false", async () => {
    const { texts, questions } = await preset("updates");
    const read = wordsOf({ texts: { instructions: texts.instructions }, questions }).join(" ");
    expect(read).not.toMatch(/\d|[$¢]|money|\b(gain|lose|less|more|best)\b/i);
  });

  test("follow the language until they are edited", async () => {
    const design = { defaults: (study) => procedureDefaults(gameProcedure(study)) };
    const edit = (study, path, value) =>
      followDefaults(design, study, withValue(study, path, value));
    const own = edit(await readStudy(await preset("updates")), "texts.debrief", "Mine.");
    // A tag that is typed passes through others.
    const german = ["", "d", "de", "de-", "de-CH"].reduce(
      (study, tag) => edit(study, "language", tag),
      own,
    );
    const { texts, questions } = await preset("updates", { language: "de" });
    expect(german).toMatchObject({ texts: { ...texts, debrief: "Mine." }, questions });
  });

  // Unused code is dropped by the minifier, which the quick build skips.
  test.skipIf(process.env.QUICK_BUILD)("are not in the participant's page", () => {
    const files = Object.values(unzipSync(readFileSync("pkg/participant.zip"))).map((bytes) =>
      strFromU8(bytes),
    );
    const phrases = [
      "Data protection officer",
      "Rechtsgrundlage",
      "production line",
      "most people would say",
    ];
    expect(
      phrases.filter((phrase) => readFileSync("pkg/index.js", "utf8").includes(phrase)),
    ).toEqual(phrases);
    expect(phrases.filter((phrase) => files.some((text) => text.includes(phrase)))).toEqual([]);
  });
});

describe("a preset's options", () => {
  test.each(PRESET_NAMES)(
    "leave %s the same game in German, lacking what it lacks in English",
    async (name) => {
      const german = await preset(name, { language: "de" });
      expect(await identity(german)).toBe(await identity(await preset(name)));
      expect((await studyProblems(german)).map(({ field }) => field)).toEqual([
        "texts.consent",
        "destinations",
      ]);
    },
  );

  test("set the currency, and are checked", async () => {
    const { money } = await outlineStudy(await preset("updates", { currency: "JPY" }));
    expect(money).toEqual({ currency: "JPY", decimals: 0 });
    await expect(preset("updates", { currency: "euro" })).rejects.toMatchObject({
      field: "currency",
    });
    await expect(preset("updates", { lang: "de" })).rejects.toMatchObject({
      code: "invalid-option",
    });
  });
});

describe("editing features", () => {
  test("no series of renamings changes which features a phase shows, or how they are drawn", async () => {
    const original = await readStudy(await preset("features"));
    const names = original.features.map(({ name }) => name);
    const shown = ({ arms, features }) =>
      arms.map(({ phases }) =>
        phases[0].visible.map((name) => features.findIndex((each) => each.name === name)),
      );
    const random = randomFrom(9);
    const pick = (list) => list[Math.floor(random() * list.length)];
    for (let series = 0; series < 200; series++) {
      let study = original;
      for (let step = 0; step < 8; step++) {
        study = renameFeature(study, pick([...names.keys()]), pick([...names, "", "x", "size "]));
        expect(shown(study)).toEqual(shown(original));
        expect(study.features.map(({ name, draw }) => draw?.as ?? name)).toEqual(names);
      }
      expect(names.reduce((edited, name, at) => renameFeature(edited, at, name), study)).toEqual(
        original,
      );
    }
  });

  test("a duplicate name is refused, and a new value gets no picture by chance", async () => {
    const study = await readStudy(await preset("updates"));
    await expect(readStudy(renameFeature(study, 0, "size"))).rejects.toThrow("listed twice");
    const edited = withValues(renameFeature(study, 0, "Farbe"), 0, ["purple", "rot", "green"]);
    expect(edited.features[0].draw).toEqual({ as: "color", values: ["purple", "", "green"] });
  });
});

test("a saved draft opens with any number's box empty or mistyped, but not with another shape", async () => {
  const payoff = { acceptRight: 4, acceptWrong: -16, computeRight: 0, computeWrong: 0 };
  const phase = {
    rounds: 9,
    accuracy: 0.8,
    clauses: 1,
    errorInside: 1,
    payoff,
    update: { compatibility: 0.9 },
  };
  const study = withValue(await readStudy(await preset("updates")), "arms[0].phases[0]", phase);
  const numbers = (value, path) =>
    typeof value === "number"
      ? [path]
      : typeof value === "object"
        ? Object.keys(value).flatMap((key) => numbers(value[key], `${path}.${key}`))
        : [];
  const opens = (path, value) =>
    hasDraftShape(JSON.parse(JSON.stringify(withValue(study, path, value))));
  const paths = numbers(study, "");
  expect(paths.length).toBeGreaterThan(15);
  for (const typed of [undefined, "", "0,8", -1.5, 1e30]) {
    expect(paths.filter((path) => !opens(path, typed))).toEqual([]);
  }
  for (const [path, value] of [
    ["arms", 3],
    ["arms[0].name", undefined],
    ["texts.consent", 1],
    ["phase", []],
  ]) {
    expect(opens(path, value)).toBe(false);
  }
});

test("the history merges quick typing in one box, and a new edit ends what could be redone", () => {
  const history = new History<string>();
  history.keep("", "name", 0);
  history.keep("a", "name", 200);
  history.keep("ab", "name", 5000);
  history.keep("abc", "seed", 5001);
  expect(history.steps.past).toEqual(["", "ab", "abc"]);
  expect([history.undo("abc 7"), history.undo("abc"), history.redo("ab")]).toEqual([
    "abc",
    "ab",
    "abc",
  ]);
  history.keep("abc", "seed", 5002);
  expect([history.redo("abc 8"), history.undo("abc 8")]).toEqual(["abc 8", "abc"]);
});
