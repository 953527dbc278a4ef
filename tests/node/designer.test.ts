import { outlineStudy, preset, PRESET_NAMES, readStudy, studyProblems } from "consonance";
import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { labelsOf } from "../../www/elements/game/words.js";
import { fractionAdvice } from "../../www/forms/amounts.js";
import { asNumber } from "../../www/forms/form.js";
import { withValue } from "../../www/forms/paths.js";
import { followDefaults } from "../../www/site/design/defaults.js";
import { draftCheck } from "../../www/site/design/draft-shape.js";
import { faultsOf } from "../../www/site/design/faults.js";
import { History } from "../../www/site/design/history.js";
import { currentDrawing, pictureAdvice } from "../../www/tasks/caja/design/drawings.js";
import { earnings } from "../../www/tasks/caja/design/earnings.js";
import { renameFeature, withValues } from "../../www/tasks/caja/design/feature-edits.js";
import { gameProcedure } from "../../www/tasks/caja/messages/templates.js";
import { procedureDefaults } from "../../www/tasks/defaults.js";
import { simulatabilityProcedure } from "../../www/tasks/simulatability/messages/templates.js";
import { randomFrom } from "../support/predictions.js";

// The package's elements need a browser, and their drawings need only its list of colours.
vi.mock("consonance/elements", () => import("../../www/elements/game/drawing.js"));
vi.stubGlobal("CSS", { supports: (_, value) => ["yellow", "purple", "green"].includes(value) });
// Node imports JSON only with an attribute, which the test runner does not pass on.
vi.mock("consonance/study.schema.json", () => ({
  default: JSON.parse(readFileSync("pkg/study.schema.json", "utf8")),
}));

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
    expect(pictureAdvice(edited.features[0])).toBe("choose a picture for “rot”");
  });

  test("built-in values are translated under any name, and a researcher's own words never", async () => {
    const words = { text: (key) => key, lookUp: (key) => key };
    const label = (feature, value) =>
      labelsOf({ study: { features: [feature] }, words } as never, feature.name, value).value;
    const study = await readStudy(await preset("features"));
    for (const [at, { values }] of study.features.entries()) {
      const renamed = renameFeature(study, at, "Merkmal").features[at];
      for (const feature of [renamed, { ...renamed, draw: undefined }])
        expect(values.map((value) => label(feature, value))).toEqual(
          values.map((value) => `value.${value}`),
        );
    }
    const mixed = renameFeature(withValues(study, 0, ["yellow", "lila", "rot"]), 0, "Farbe")
      .features[0];
    expect(label(mixed, "yellow")).toBe("value.yellow");
    expect(mixed.draw.values[0]).toBe("yellow");
    expect(label({ name: "fuente", values: ["red", "disco"] }, "red")).toBe("red");
  });

  test.each(["color", "Farbe"])(
    "pictures of %s stay in place while values are retyped",
    async (name) => {
      let study = renameFeature(await readStudy(await preset("updates")), 0, name);
      const [before, text] = [study.features[0], "greenish, lila"];
      for (let keys = 0; keys <= text.length; keys++) {
        const values = text.slice(0, keys).split(/, ?/).filter(Boolean);
        study = withValues(study, 0, values, before);
      }
      expect(currentDrawing(study.features[0]).values).toEqual(["yellow", "purple"]);
      await expect(readStudy(study)).resolves.toBeDefined();
      expect(withValues(study, 0, ["lila", "greenish"]).features[0].draw.values).toEqual([
        "purple",
        "yellow",
      ]);
    },
  );
});

describe("typed numbers", () => {
  test("may have a decimal comma, unless it could mark thousands", () => {
    const taken = ["0,8", " −0,125 ", ",5", "12,50", "1234,567", "0,", "1.000"];
    expect(taken.map(asNumber)).toEqual([0.8, -0.125, 0.5, 12.5, 1234.567, 0, 1]);
    const refused = ["1,000", "-12,500", "−1,000 ", "1,000,000", "1,000.5", "1.000,5", ","];
    expect(refused.map(asNumber)).toEqual(refused);
  });

  test("that are none get the form's advice, and a text field keeps its own", async () => {
    const study = await readStudy(await preset("updates"));
    const messages = async (path, value) =>
      (await faultsOf({} as never, withValue(study, path, value)))
        .filter((fault) => fault.path === path)
        .map(({ message }) => message);
    for (const path of [
      "seed",
      "phases[0].accuracy",
      "phases[0].payoff.acceptRight",
      "arms[0].phases[0].rounds",
    ])
      expect(await messages(path, "1,000")).toEqual([expect.stringContaining("Enter a number")]);
    expect(await messages("currency", "1,000")).toEqual([
      expect.not.stringContaining("Enter a number"),
    ]);
  });

  test("are pointed out if they hold a fraction of a cent", () => {
    const euros = { currency: "EUR", decimals: 2 };
    expect(fractionAdvice(0.07, euros)).toMatch(/means €0\.0007,.* For €0\.07, type 7\.$/);
    expect(fractionAdvice(7, euros)).toBeUndefined();
    expect(fractionAdvice(0.5, { currency: "points", decimals: 0 })).toBeUndefined();
  });
});

test("the ethics sheet's highest bonus is that of accepting all right advice and no other", async () => {
  const payoff = { acceptRight: 5, acceptWrong: -20 };
  const study = await readStudy({
    currency: "EUR",
    phases: [{ rounds: 20, accuracy: 0.8, payoff }],
  });
  const [round, arm] = await earnings(study, await outlineStudy(study));
  expect(round[1]).toContain("€0.05 if it is right, −€0.20 if it is wrong");
  expect(arm[1]).toContain("Up to €0.80");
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
