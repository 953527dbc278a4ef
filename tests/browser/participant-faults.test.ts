import { replay } from "consonance";
import { describe, expect, test } from "vitest";
import {
  enterGame,
  fillReport,
  finish,
  nextRound,
  playRounds,
  press,
  screen,
  takePart,
} from "../support/participant.js";
import { downloadFrom, expectAccessible } from "../support/site.js";
import {
  ARM_CODES,
  CODES,
  expectNoCode,
  lastRecord,
  milestones,
  storedKeys,
  STUDY,
  useStudies,
} from "../support/study.js";

const { site, publish } = useStudies();

const actionsOf = ({ rounds }) => rounds.map(({ action }) => action);
const alternate = ({ round }) => (round % 2 ? "accept" : "compute");
const ALTERNATING = ["accept", "compute", "accept", "compute"];

async function playToEnd(page) {
  await playRounds(page, { choose: alternate });
  await fillReport(page, { unsure: true });
  await press(page, "Send my answer");
  return finish(page);
}

describe("a reload", () => {
  test("at every screen and in every round loses nothing and repeats nothing", async () => {
    const { pipe, study, open } = await publish();
    const page = await open();
    const reloadOn = async (name) => {
      await screen(page, name).waitFor();
      await page.reload();
      expect(await page.locator("[data-screen]").getAttribute("data-screen")).toBe(name);
    };
    await reloadOn("consent");
    await press(page, "I agree to take part");
    await reloadOn("instructions");
    await press(page, "Continue");
    await page.getByLabel("Marvin", { exact: true }).check();
    await reloadOn("check");
    await press(page, "Check my answers");
    for (let round = 1; round <= 4; round++) {
      const view = await nextRound(page);
      await reloadOn("game");
      expect(await nextRound(page)).toEqual({ ...view, round });
      await playRounds(page, { choose: alternate, rounds: 1 });
    }
    const report = { rule: [[{ feature: "size", value: "large" }]], unsure: false, text: "Big" };
    await fillReport(page, report);
    await reloadOn("report");
    await press(page, "Send my answer");
    await reloadOn("debrief");
    const end = await finish(page);

    const finals = () =>
      pipe.requests.filter(({ body }) => body.filename.includes("complete")).length;
    const sent = finals();
    await reloadOn("complete");
    expect([await finish(page), end.code, finals()]).toEqual([end, CODES.complete, sent]);
    const record = lastRecord(pipe);
    expect([actionsOf(record), record.session.report]).toEqual([ALTERNATING, report]);
    expect(record.session.gaps.map(({ round }) => round)).toEqual([1, 2, 3, 4]);
    expect(new Set(pipe.records().map(({ session }) => session.id)).size).toBe(1);
    expect((await replay(study, record)).done).toBe(true);
  });

  test("during feedback keeps the choice, and logs how long the gap was", async () => {
    const { pipe, open } = await publish({ feedbackMs: 60_000 });
    const page = await open(undefined, { prepare: (page) => page.clock.setFixedTime(0) });
    await enterGame(page, STUDY);
    for (let round = 1; round <= 4; round++) {
      await playRounds(page, { choose: alternate, rounds: 1 });
      await page.locator(".verdict").waitFor();
      await page.keyboard.press("c");
      await page.clock.setFixedTime(round * 5000);
      await page.reload();
    }
    await playToEnd(page);
    expect(actionsOf(lastRecord(pipe))).toEqual(ALTERNATING);
    expect(lastRecord(pipe).session.gaps).toEqual([2, 3, 4].map((round) => ({ round, ms: 5000 })));
  });

  test.each([
    ["changed", { ...STUDY, seed: 9, recruiter: {} }],
    ["unreachable", 503],
  ])("goes on with its own study and arm when the published one is %s", async (_, next) => {
    const published = await publish();
    const { pipe, study } = published;
    const page = await published.open(`?PROLIFIC_PID=p1&arm=${ARM_CODES.same}`);
    await enterGame(page, study);
    await playRounds(page, { choose: alternate, rounds: 1 });
    published.study = next;
    await page.goto(site.url(`play/?PROLIFIC_PID=p1&arm=${ARM_CODES.incompatible}`));
    expect((await playToEnd(page)).code).toBe(CODES.complete);
    expect(await replay(study, lastRecord(pipe))).toMatchObject({ arm: "same", done: true });
  });
});

test("a second tab waits, and takes over where the first one stopped", async () => {
  const { pipe, open } = await publish();
  const first = await open();
  await enterGame(first, STUDY);
  await playRounds(first, { choose: alternate, rounds: 1 });
  const second = await first.context().newPage();
  await second.goto(first.url());
  await screen(second, "other-tab").waitFor();
  await second.keyboard.press("a");
  await expectAccessible(second);
  await playRounds(first, { choose: alternate, rounds: 2 });
  await first.close();
  await screen(second, "game").waitFor();
  await playToEnd(second);
  expect(actionsOf(lastRecord(pipe))).toEqual(ALTERNATING);
  expect(lastRecord(pipe).session.gaps).toMatchObject([{ round: 4 }]);
});

test("storage is kept apart by participant, by Prolific's study and by folder", async () => {
  const { study, open } = await publish();
  const page = await open("?PROLIFIC_PID=p1&STUDY_ID=s1");
  await takePart(page, study);
  await page.route("**/another/?*", async (route) =>
    route.fulfill({ response: await route.fetch({ url: site.url("play/") }) }),
  );
  for (const [path, name] of [
    ["play/?PROLIFIC_PID=p2&STUDY_ID=s1", "consent"],
    ["play/?PROLIFIC_PID=p1&STUDY_ID=s2", "consent"],
    ["another/?PROLIFIC_PID=p1&STUDY_ID=s1", "consent"],
    ["play/index.html?PROLIFIC_PID=p1&STUDY_ID=s1&SESSION_ID=new", "complete"],
  ]) {
    await page.goto(site.url(path));
    expect(await page.locator("[data-screen]").getAttribute("data-screen")).toBe(name);
  }
  expect(await storedKeys(page)).toEqual([expect.stringMatching(/^consonance-visit:1:/)]);
});

test.each([
  [
    "blocked",
    `const deny = () => { throw new DOMException("Denied", "SecurityError"); };
    Object.defineProperty(window, "localStorage", { get: deny });
    if (navigator.locks) navigator.locks.request = async () => deny();`,
  ],
  [
    "full",
    `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }`,
  ],
])("with storage %s, the study warns and carries on in memory", async (_, script) => {
  const { pipe, open } = await publish();
  const page = await open(undefined, { prepare: (page) => page.addInitScript(script) });
  await enterGame(page, STUDY);
  await page.getByText("cannot keep your progress").waitFor();
  expect((await playToEnd(page)).code).toBe(CODES.complete);
  await expect
    .poll(() => milestones(pipe))
    .toEqual(["0 playing", "2 playing", "4 complete", "4 playing"]);
  expect(actionsOf(lastRecord(pipe))).toEqual(ALTERNATING);
});

test("a stored run that cannot be resumed can still be saved as a file", async () => {
  const { open } = await publish();
  const page = await open();
  await enterGame(page, STUDY);
  await playRounds(page, { rounds: 1 });
  await expect
    .poll(() => page.evaluate("JSON.parse(Object.values(localStorage)[0]).receipts[0]"))
    .toEqual([0]);
  await page.evaluate(() => {
    const [[key, text]] = Object.entries(localStorage);
    localStorage.setItem(key, text.replace(/"reward":-?\d+/, '"reward":999'));
  });
  await page.reload();
  const file = await downloadFrom(page, screen(page, "broken").getByRole("button"));
  expect(actionsOf(JSON.parse(file))).toEqual(["accept"]);
});

describe("without WebAssembly", () => {
  const prepare = (page) => page.addInitScript("delete window.WebAssembly");

  test("the page explains before consent, and gives the unsupported code", async () => {
    const page = await (await publish()).open(undefined, { prepare });
    const link = await screen(page, "unsupported").getByRole("link").getAttribute("href");
    expect(link).toBe(`https://app.prolific.com/submissions/complete?cc=${CODES.unsupported}`);
    await expectAccessible(page);
  });

  test.each(["X&next=//example.org", { code: 1 }])(
    "the code %j goes in no link",
    async (unsupported) => {
      const { open } = await publish({ recruiter: { kind: "prolific", codes: { unsupported } } });
      const page = await open(undefined, { prepare });
      await screen(page, "unsupported").waitFor();
      expect(await page.getByRole("link").count()).toBe(0);
    },
  );
});

test.each([
  [500, "unavailable", "status 500"],
  ["<!doctype html>", "broken", "not a JSON object"],
  [{ phases: [{ accuracy: 80 }] }, "broken", "phases[0].accuracy"],
])(
  "a study.json of %j is reported, and never gives way to the demo",
  async (study, name, words) => {
    const published = Object.assign(await publish(), { study });
    const page = await published.open();
    expect(await screen(page, name).textContent()).toContain(words);
    expect(await page.locator("consonance-game, nav").count()).toBe(0);
    await expectNoCode(page);
    await expectAccessible(page);
  },
);
