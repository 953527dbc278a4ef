import { exportStudy, preset, replay } from "consonance";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  answerCheck,
  enterGame,
  fillReport,
  finish,
  nextRound,
  playRounds,
  press,
  screen,
  takePart,
} from "../support/participant.js";
import { DESKTOP, expectAccessible, PHONE } from "../support/site.js";
import {
  ARM_CODES,
  CODES,
  holdAnswer,
  lastRecord,
  milestones,
  STUDY,
  useStudies,
} from "../support/study.js";

const { site, publish } = useStudies();

test("a participant goes from consent to Prolific's code, and every checkpoint arrives", async () => {
  const { pipe, study, open } = await publish();
  const page = await open(`?arm=${ARM_CODES.incompatible}&PROLIFIC_PID=secret-id`);
  const rule = [
    [
      { feature: "shape", value: "circle" },
      { feature: "size", value: "small" },
    ],
    [{ feature: "texture", value: "solid" }],
  ];
  const { actions, ...end } = await takePart(page, study, {
    choose: ({ round }) => (round % 2 ? "accept" : "compute"),
    report: { rule, text: "Small circles" },
  });
  const link = `https://app.prolific.com/submissions/complete?cc=${CODES.complete}`;
  expect(end).toEqual({ screen: "complete", code: CODES.complete, link });

  await expect
    .poll(() => milestones(pipe))
    .toEqual(["0 playing", "2 playing", "4 complete", "4 playing"]);
  const record = lastRecord(pipe);
  expect(record.rounds.map(({ action }) => action)).toEqual(actions);
  expect(record.session).toMatchObject({ kind: "real", checkTries: 1, gaps: [] });
  expect(record.session.report).toEqual({ rule, unsure: false, text: "Small circles" });
  const played = { participant: "secret-id", arm: "incompatible", done: true };
  expect(await replay(study, record)).toMatchObject(played);
  expect([...pipe.files.keys()].join()).not.toContain("secret-id");
  expect(pipe.requests.filter(({ headers }) => headers.referer ?? headers.cookie)).toEqual([]);
});

test("an exported study loads all it needs before consent, in under 300 kB gzipped", async () => {
  const { pipe, study } = await publish();
  const responses = [];
  const prepare = (page) => void page.on("response", (response) => responses.push(response));
  const address = await site.publish(await exportStudy(study));
  const page = await site.open(`${address}?PROLIFIC_PID=p1`, { prepare, allow: [pipe.url] });
  await screen(page, "consent").waitFor();
  await page.waitForLoadState("networkidle");
  const scripts = responses.map((response) => response.url()).join();
  expect(scripts).not.toMatch(/woff|simulatability|-(de|fr|es|zh)-/);
  const bodies = await Promise.all(responses.splice(0).map((response) => response.body()));
  const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.info(`The participant's page is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(300_000);

  await takePart(page, study);
  expect(responses.filter((response) => !response.url().startsWith(pipe.url))).toEqual([]);
});

test("nothing names the study or leads to the site, even while the page loads", async () => {
  const { open } = await publish();
  const expectBlind = async (page) => {
    expect(await page.title()).toBe("Research study");
    expect(await page.locator("body").innerText()).not.toMatch(
      /Consonance|update|trust|Hypothesis/i,
    );
    expect(await page.locator("a, nav, footer").count()).toBe(0);
  };
  await expectBlind(await open(undefined, { javaScriptEnabled: false }));
  const page = await open();
  await screen(page, "consent").waitFor();
  await expectBlind(page);
});

test("the instructions give the payoffs and accuracy that hold in every arm left open", async () => {
  const arms = [
    { name: "same", phases: [{ rounds: 10, accuracy: 0.8 }] },
    { name: "other", phases: [{ rounds: 10, payoff: { acceptRight: 7, acceptWrong: -9 } }] },
  ];
  const { open } = await publish({ phases: [], arms });
  const rules = async (query) => {
    const page = await open(`?PROLIFIC_PID=p1${query}`);
    await press(page, "I agree to take part");
    return page.locator(".card").innerText();
  };
  expect(await rules(`&arm=${ARM_CODES.same}`)).toMatch(/\+\$0\.04\s+−\$0\.16.*80%.*10 rounds/s);
  expect(await rules("")).toMatch(/^[^$]*80%[^$]*$/);
});

test("it can be taken by keyboard alone, and each new heading takes the focus", async () => {
  const { pipe, open } = await publish();
  const page = await open();
  const keysOn = async (name, ...keys) => {
    await screen(page, name).locator("h1:focus").waitFor();
    for (const key of keys) await page.keyboard.press(key);
  };
  await keysOn("consent", "Tab", "Enter");
  await keysOn("instructions", "Tab", "Enter");
  await keysOn("check", "Tab", "Tab", "ArrowDown", "Tab", "Enter");
  await playRounds(page);
  await keysOn("report", "Tab", "ArrowDown", "Tab", "Tab", "Tab", "Tab", "Enter");
  await page.locator(".clause").nth(1).locator("select:focus").waitFor();
  for (const key of [...Array(8).fill("Tab"), "Enter"]) await page.keyboard.press(key);
  await keysOn("debrief", "Tab", "Enter");
  await keysOn("complete", "Tab");
  expect(await page.locator(":focus").textContent()).toBe("Return to Prolific");
  expect(lastRecord(pipe).session.report.rule).toEqual([[{ feature: "color", value: "red" }]]);
});

test.each([
  ["a desktop", { viewport: DESKTOP }],
  ["a phone, in the dark", { viewport: PHONE, colorScheme: "dark" }],
])("every screen is accessible on %s", async (_, options) => {
  const { pipe, open } = await publish();
  const page = await open(undefined, { ...options, reducedMotion: "reduce" });
  const audit = async (name, nextButton = undefined) => {
    await screen(page, name).waitFor();
    await expectAccessible(page);
    if (nextButton) await press(page, nextButton);
  };
  await audit("consent", "I do not agree");
  await audit("declined", "Back to the consent form");
  await press(page, "I agree to take part");
  await audit("instructions", "Continue");
  for (const answer of [0, 1]) {
    await audit("check");
    await answerCheck(page, [answer]);
  }
  await nextRound(page);
  await audit("game", "Stop taking part");
  await audit("game", "Keep playing");
  await page.locator(".game:focus").waitFor();
  await playRounds(page);
  await fillReport(page, { rule: [[{ feature: "color", value: "red" }], []] });
  await audit("report");
  await page.getByLabel("I am not sure").check();
  await expect.poll(() => pipe.files.size).toBe(3);
  const release = holdAnswer(pipe);
  await audit("report", "Send my answer");
  await audit("debrief", "Finish");
  await audit("sending");
  release("INVALID_DATA");
  await audit("fallback", "Try sending again");
  await audit("complete");
  expect(lastRecord(pipe).session).toMatchObject({
    checkTries: 2,
    report: { rule: [], unsure: true },
  });
});

test("the report needs an answer, and offers only the features last seen", async () => {
  const arms = [{ name: "only", phases: [{ update: "same" }] }];
  const phases = [{ ...STUDY.phases[0], visible: ["color", "size"] }];
  const { pipe, study, open } = await publish({ phases, arms });
  const page = await open();
  await enterGame(page, study);
  await nextRound(page);
  // The keys must outlast a click beside the game.
  await page.mouse.click(5, 5);
  await playRounds(page);
  await press(page, "Send my answer");
  await page.getByRole("alert").getByText("Give an answer").waitFor();
  expect(await page.locator(".clause .field > span").allTextContents()).toEqual(["color", "size"]);
  await page.getByLabel("In your own words").evaluate((box) => {
    box.value = "Half an emoji: \ud83d";
    box.dispatchEvent(new Event("input"));
  });
  await press(page, "Send my answer");
  await finish(page);
  expect(lastRecord(pipe).session.report.text).toBe("Half an emoji: \uFFFD");
});

test("a study of real cases asks for words, and has no rule to build", async () => {
  const row = (age) => ({ values: [age], truth: true, advice: [true] });
  const cases = {
    positive: "yes",
    negative: "no",
    columns: ["age"],
    models: ["old"],
    rows: ["30", "40"].map(row),
  };
  const { pipe, study, open } = await publish({
    cases,
    phases: [{ rows: [0, 1], model: "old" }],
    arms: [],
  });
  const page = await open();
  await enterGame(page, study);
  await playRounds(page);
  await fillReport(page, { text: "Older people" });
  expect(await page.getByRole("combobox").count()).toBe(0);
  await press(page, "Send my answer");
  await finish(page);
  expect(lastRecord(pipe).session.report).toEqual({
    rule: [],
    unsure: false,
    text: "Older people",
  });
});

test("Markdown is drawn, while markup in texts, questions, features and ids stays text", async () => {
  const markup = '<img src="x" onerror="throw 1">';
  const consent = [
    `### Terms &amp; risks\n\n${markup}\n\nIn **bold** ${markup} a < b`,
    "<script>throw 2</script>",
    "![a picture](https://example.org/pixel.png) [bad](javascript:throw%203) [near](../lab/)",
    "3. [web](https://example.org/a?b=1&c=2)\n4. me@example.org",
    "| Risk | Size |\n| - | - |\n| `<b>` | none |",
  ].join("\n\n");
  const { pipe, study, open } = await publish({
    features: {
      [markup]: [`${markup}1`, `${markup}2`],
      color: ["red", "blue"],
      size: ["small", "large"],
    },
    texts: { consent, instructions: markup, debrief: markup },
    questions: [{ text: markup, options: [markup, "no"], answer: 0 }],
  });
  const watch = `new MutationObserver(() => {
    if (document.querySelector("img, main script")) throw new Error("Markup became an element.");
  }).observe(document, { childList: true, subtree: true })`;
  const page = await open(`?PROLIFIC_PID=${encodeURIComponent(markup)}`, {
    viewport: PHONE,
    prepare: (page) => page.addInitScript(watch),
  });
  const prose = page.locator(".prose");
  const text = await prose.innerText();
  for (const part of [
    `In bold ${markup} a < b`,
    "<script>throw 2</script>",
    "a picture bad near",
  ]) {
    expect(text).toContain(part);
  }
  const drawn = await prose.locator("h2, strong, ol[start='3'] a, td code").allTextContents();
  expect(drawn).toEqual(["Terms & risks", "bold", "web", "me@example.org", "<b>"]);
  const links = await prose.locator("a").evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toEqual(["https://example.org/a?b=1&c=2", "mailto:me@example.org"]);
  await expectAccessible(page);

  const report = {
    rule: [[{ feature: markup, value: `${markup}2` }]],
    unsure: false,
    text: markup,
  };
  await takePart(page, study, { report });
  expect(lastRecord(pipe)).toMatchObject({ participant: markup, session: { report } });
});

test("on a phone, the buttons stay put whatever the preset's object", async () => {
  const { features } = await preset("updates");
  const { open, study } = await publish({ features, phases: [{ rounds: 20 }] });
  const page = await open(undefined, { viewport: PHONE, reducedMotion: "reduce" });
  await enterGame(page, study);
  const [tops, textures] = [new Set(), new Set()];
  const choose = async ({ object }) => {
    textures.add(object.texture);
    tops.add(await page.locator(".choices").evaluate(({ offsetTop }) => offsetTop));
    return "accept";
  };
  await playRounds(page, { choose, rounds: 20 });
  expect(textures).toContain("checkered");
  expect(tops.size).toBe(1);
});
