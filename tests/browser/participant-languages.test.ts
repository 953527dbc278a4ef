import { exportStudy, LANGUAGES, outlineStudy, replay, studyMessages } from "consonance";
import { describe, expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { expectUnclipped, textsOf, watchLanguage } from "../support/language.js";
import {
  answerCheck,
  enterGame,
  fillReport,
  finish,
  nextRound,
  playRounds,
  press,
  proceed,
  screen,
} from "../support/participant.js";
import { answerQuiz, scripted, SMALL_QUIZ } from "../support/quiz.js";
import { expectAccessible } from "../support/site.js";
import { CODES, holdAnswer, lastRecord, STUDY, useStudies } from "../support/study.js";

const { site, publish } = useStudies();

const NARROW = { viewport: { width: 320, height: 640 }, reducedMotion: "reduce" };
const PROCEDURE = {
  language: "de",
  currency: "EUR",
  texts: { consent: "Wir speichern alles.", instructions: "Nur Mut.", debrief: "Das war es." },
  questions: [{ text: "Wer berät Sie?", options: ["Niemand", "Marvin"], answer: 1 }],
  recruiter: { kind: "prolific", codes: CODES },
};
const ANNOUNCED = {
  showHistory: true,
  arms: [{ name: "only", phases: [{ update: "incompatible", announce: true }] }],
};
const GAME = { ...STUDY, ...ANNOUNCED, ...PROCEDURE };
const QUIZ = { ...SMALL_QUIZ, ...PROCEDURE };
const euros = (cents) => `${(cents / 100).toFixed(2).replace(".", ",")}\u00a0€`;

/** Exports a study, whose pages are all watched for English. */
async function exported(file) {
  const pipe = await startDataPipe();
  const study = { ...file, destinations: [pipe.destination] };
  const address = await site.publish(await exportStudy(study));
  const watcher = watchLanguage();
  const open = (query = "?PROLIFIC_PID=p1", { prepare = undefined, ...options } = {}) =>
    site.open(address + query, {
      ...options,
      allow: [pipe.url],
      prepare: (page) => Promise.all([watcher.prepare(page), prepare?.(page)]),
    });
  return { pipe, study, open, watcher, say: await textsOf(study) };
}

/** A page with the package's own game, which gives way to the reveal. */
function embed(study, { prepare = undefined, ...options } = {}) {
  const body = `<html lang="de"><meta charset="utf-8"><body><main></main><script type="module">
    import "../pkg/elements.js";
    import { startRun } from "../pkg/index.js";
    const study = ${JSON.stringify(study)};
    const run = await startRun(study, { participant: "p1" }).catch(() => undefined);
    const game = Object.assign(document.createElement("consonance-game"), { study, run });
    game.addEventListener("game-end", ({ detail }) =>
      game.replaceWith(Object.assign(document.createElement("consonance-reveal"), detail)));
    document.querySelector("main").append(game);
    game.focus();
  </script>`;
  return site.open("example/", {
    ...options,
    async prepare(page) {
      await page.route("**/example/", (route) => route.fulfill({ contentType: "text/html", body }));
      await prepare?.(page);
    },
  });
}

async function playToReveal(page, choose = undefined) {
  await playRounds(page, { rounds: 4, choose });
  await page.locator("svg.curve").waitFor();
}

describe("a German study in euros has no English", () => {
  const playQuiz = (page) =>
    answerQuiz(page, scripted(QUIZ, { forward: [1, 2], counterfactual: [1, 1] }));

  async function playGame(page, say) {
    await playRounds(page, { choose: ({ round }) => (round % 2 ? "accept" : "compute") });
    await proceed(page, "report");
    await page.getByText(say("report.unanswered")).waitFor();
    const rule = [
      [
        { feature: "Farbe", value: "rot" },
        { feature: "Form", value: "Kreis" },
      ],
      [{ feature: "Größe", value: "klein" }],
    ];
    await fillReport(page, { rule });
    await page.getByText("(Farbe ist rot und Form ist Kreis) oder Größe ist klein.").waitFor();
  }

  test.each([
    ["the game", GAME, playGame],
    ["the explanation study", QUIZ, playQuiz],
  ])("on any screen of %s", async (_, file, play) => {
    const { pipe, study, open, watcher, say } = await exported(file);
    const { arms } = await outlineStudy(study);
    const page = await open(`?PROLIFIC_PID=p1&arm=${arms[0].code}`);
    await press(page, say("consent.decline"));
    await press(page, say("declined.back"));
    await proceed(page, "consent");
    await proceed(page, "instructions");
    await proceed(page, "check");
    await page.getByText(say("check.unanswered")).waitFor();
    await answerCheck(page, [0]);
    await page.getByText(say("check.lastTry")).waitFor();
    await answerCheck(page, [1]);
    await press(page, say("stop.open"));
    await press(page, say("stop.cancel"));
    pipe.otherwise = "INVALID_DATA";
    await play(page, say);
    if (study.askForRule) await proceed(page, "report");
    expect((await finish(page)).screen).toBe("fallback");
    await press(page, say("handIn.copy"));
    await page.locator("#copied:not(:empty)").waitFor();
    const release = holdAnswer(pipe);
    await press(page, say("fallback.retry"));
    await screen(page, "sending").waitFor();
    release("usual");
    const { bonus } = await screen(page, "complete")
      .waitFor()
      .then(() => replay(study, lastRecord(pipe)));
    expect(await screen(page, "complete").textContent()).toContain(
      `Sie haben ${euros(bonus)} verdient.`,
    );
    await press(page, say("withdraw.open"));
    await press(page, say("withdraw.confirm"));
    await screen(page, "fallback").waitFor();
    pipe.otherwise = "usual";
    await press(page, say("fallback.retry"));
    await screen(page, "withdrawn").waitFor();
    expect(await page.locator("html").getAttribute("lang")).toBe("de");

    // The last arm, whose participant stops at the end.
    await page.goto(new URL(`?PROLIFIC_PID=p2&arm=${arms.at(-1).code}`, page.url()).href);
    await enterGame(page, study);
    if (study.quiz)
      await answerQuiz(
        page,
        scripted(QUIZ, { forward: [1, 1], counterfactual: [1, 1] }),
        ({ round }) => round === 13,
      );
    await press(page, say("stop.open"));
    await press(page, say("stop.keep"));
    expect((await finish(page)).screen).toBe("stopped");
    await watcher.expectNoEnglish(study);
  });

  test("on any page that ends or prevents a visit", async () => {
    const { study, open, watcher, say } = await exported(GAME);
    const page = await open();
    await proceed(page, "consent");
    await proceed(page, "instructions");
    await answerCheck(page, [0]);
    await page.getByText(say("check.lastTry")).waitFor();
    await answerCheck(page, [0]);
    await screen(page, "failed-check").waitFor();
    const second = await page.context().newPage();
    await watcher.prepare(second);
    await second.goto(page.url());
    await screen(second, "other-tab").waitFor();

    const failing = (pattern, answer) => (page) =>
      page.route(pattern, (route) => (answer ? route.fulfill(answer) : route.abort()));
    const cases = [
      ["no-id", "", undefined],
      ["unknown-arm", "?PROLIFIC_PID=p1&arm=x", undefined],
      ["consent", "?preview", undefined],
      ["unsupported", undefined, (page) => page.addInitScript("delete window.WebAssembly")],
      ["unavailable", undefined, failing("**/study.json", { status: 500 })],
      ["unavailable", undefined, failing("**/*.wasm")],
      ["unavailable", undefined, failing("**/texts-*")],
      ["unavailable", undefined, failing("**/caja-*")],
      ["broken", undefined, failing("**/study.json", { body: "<!doctype html>" })],
      [
        "broken",
        undefined,
        failing("**/study.json", { json: { ...study, phases: [{ accuracy: 80 }] } }),
      ],
    ] as const;
    for (const [name, query, prepare] of cases) {
      const page = await open(query, { prepare });
      await screen(page, name).waitFor();
      expect(await page.title()).toBe(say("page.title"));
      await page.context().close();
    }
    await watcher.expectNoEnglish(study);
  });

  test("in the elements, with their errors", async () => {
    const { prepare, expectNoEnglish, seen } = watchLanguage();
    const study = { ...GAME, bonus: "floor-each-round" };
    await playToReveal(await embed(study, { prepare }));
    for (const broken of [{ ...study, phases: [{ accuracy: 80 }] }, "{ not JSON"]) {
      await (
        await embed(broken, { prepare })
      )
        .getByText("Das Spiel konnte nicht starten")
        .waitFor();
    }
    await expectNoEnglish(study);
    // The running total is floored, so it is not called the score.
    expect([...seen].filter((text) => /^(Spielstand|Verdient) $/.test(text))).toEqual([
      "Verdient ",
    ]);
  });

  test("and the watcher notices a text that is left in English", async () => {
    const { prepare, expectNoEnglish } = watchLanguage();
    await nextRound(
      await embed({ ...GAME, messages: { "game.object": "This object" } }, { prepare }),
    );
    await expect(expectNoEnglish(GAME)).rejects.toThrow("This object");
  });
});

test.each(LANGUAGES.map(({ tag }) => tag))(
  "no label is clipped at 320 px in %s",
  async (language) => {
    const { study, open } = await publish({
      ...ANNOUNCED,
      language,
      currency: "EUR",
      feedbackMs: 60_000,
    });
    const say = await textsOf(study);
    const prepare = (page) => page.clock.install();
    const page = await open(undefined, { ...NARROW, prepare });
    for (const name of ["consent", "instructions"]) {
      await screen(page, name).waitFor();
      await expectUnclipped(page);
      await proceed(page, name);
    }
    await answerCheck(page, [1]);
    for (const key of ["a", "c", "c", "a"]) {
      await nextRound(page);
      await expectUnclipped(page);
      await page.keyboard.press(key);
      await page.locator(".verdict").waitFor();
      await expectUnclipped(page);
      await page.clock.fastForward(60_000);
    }
    await fillReport(page, { unsure: true });
    await press(page, say("stop.open"));
    await expectUnclipped(page);
    await proceed(page, "report");
    await finish(page);
    await expectUnclipped(page);

    const reveal = await embed({ ...study, feedbackMs: 0 }, NARROW);
    await playToReveal(reveal);
    await expectUnclipped(reveal);

    const { open: openQuiz } = await publish({
      ...QUIZ,
      language,
      phases: undefined,
      askForRule: false,
    });
    const quiz = await openQuiz(undefined, NARROW);
    await enterGame(quiz, QUIZ);
    await answerQuiz(
      quiz,
      scripted(QUIZ, { forward: [1, 1], counterfactual: [1, 1] }),
      ({ round }) => round === 13,
    );
    await expectUnclipped(quiz);
  },
);

test.each([
  ["a picture", { color: ["red", "blue"], shape: ["circle", "triangle"] }],
  ["no picture", { Poids: ["léger", "lourd"] }],
])("at 320 px, long labels with %s stay whole and move no button", async (_, others) => {
  const Provenance = ["Corse", "Provence-Alpes-Côte d’Azur et Principauté de Monaco"];
  const { study, open } = await publish({
    language: "fr",
    currency: "EUR",
    features: { ...others, Provenance },
    phases: [{ rounds: 12, accuracy: 0.75 }],
    arms: undefined,
  });
  const page = await open(undefined, NARROW);
  await enterGame(page, study);
  const brokenWords = (cells) =>
    cells.flatMap((cell) => {
      const text = [...cell.childNodes].find(
        (node) => node.nodeName === "#text" && node.data.trim(),
      );
      return [...text.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1 ? [word] : [];
      });
    });
  const [tops, seen] = [new Set(), new Set()];
  await playRounds(page, {
    async choose({ object }) {
      seen.add(object.Provenance);
      tops.add(await page.locator(".choices").evaluate((it) => it.offsetTop));
      const cells = page.locator(".inspection :is(th, span[dir])");
      expect(await cells.evaluateAll(brokenWords)).toEqual([]);
      const [bubble, marvin] = await Promise.all(
        [".bubble", ".teammate .marvin"].map((part) => page.locator(part).boundingBox()),
      );
      expect(bubble.y + bubble.height).toBeLessThan(marvin.y + marvin.height / 5);
      await expectUnclipped(page);
      return "accept";
    },
  });
  expect([seen.size, tops.size]).toEqual([2, 1]);

  await screen(page, "report").waitFor();
  const isCut = (menu) => {
    const { offsetWidth } = menu;
    menu.style.width = "max-content";
    const needed = menu.offsetWidth;
    menu.style.width = "";
    return needed > offsetWidth + 1;
  };
  expect(await page.getByRole("combobox").first().evaluate(isCut)).toBe(false);
  await expectUnclipped(page);
});

test("a right-to-left study is mirrored, isolates its values, and keeps its overrides as text", async () => {
  const markup = '<img src="x" onerror="throw 1">';
  const rows = await studyMessages({ ...GAME, language: "he" });
  const hebrew = ({ key, placeholders }) => [
    key,
    ["טקסט", ...placeholders.map((name) => `{${name}}`)].join(" "),
  ];
  const messages = {
    ...Object.fromEntries(rows.map(hebrew)),
    "page.title": `</title>"${markup}`,
    "game.prompt": markup,
  };
  const { study, open } = await exported({ ...GAME, language: "he", currency: "ILS", messages });

  const early = await open(undefined, { javaScriptEnabled: false });
  expect([await early.locator("html").getAttribute("dir"), await early.title()]).toEqual([
    "rtl",
    messages["page.title"],
  ]);

  const page = await open(undefined, NARROW);
  await enterGame(page, study);
  await nextRound(page);
  const [accept, compute] = await page
    .locator(".choices button")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().x));
  expect(accept).toBeGreaterThan(compute);
  expect(await page.locator(".scoreboard span").first().textContent()).toBe(
    "טקסט \u20681\u2069 \u20684\u2069",
  );
  expect([await page.locator(".prompt").textContent(), await page.locator("img").count()]).toEqual([
    markup,
    0,
  ]);
  await expectAccessible(page);

  // A Hebrew keyboard has ש where A is.
  await page.locator(".game").dispatchEvent("keydown", { key: "ש", code: "KeyA" });
  await expect.poll(async () => (await nextRound(page)).round).toBe(2);
});

describe("a feature's label is apart from its picture", () => {
  const farbe = { name: "Farbe", values: ["rot", "blau"] };
  const form = { name: "Form", values: ["rund", "eckig"] };
  const phases = [{ rounds: 4, accuracy: 0.75, literals: 2 }];
  const base = { language: "de", showHistory: true, feedbackMs: 0, phases };

  test("`draw` picks the picture, and the rest is framed text", async () => {
    const draw = { as: "color", values: ["#ff0000", "#0000ff"] };
    const page = await embed({ ...base, features: [{ ...farbe, draw }, form] });
    const { object } = await nextRound(page);
    const paint = await page.locator(".belt path[fill]").getAttribute("fill");
    expect(paint).toBe(object.Farbe === "rot" ? "#ff0000" : "#0000ff");
    expect(await page.locator(".undrawn td").allInnerTexts()).toEqual([object.Form]);
  });

  test("with nothing to draw, there is a card of text and no lump", async () => {
    const page = await embed({ ...base, features: [farbe, form] });
    const { object } = await nextRound(page);
    expect(await page.locator(".label td").allInnerTexts()).toEqual([object.Farbe, object.Form]);
    await playRounds(page, { rounds: 1 });
    expect(await page.locator(".thumbnail").innerText()).toContain(`Farbe: ${object.Farbe}`);
    expect(await page.locator(".belt, .thumbnail svg").count()).toBe(0);
  });
});
