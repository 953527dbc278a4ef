import { replay, startRun } from "consonance";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cannot } from "../support/browsers.js";
import {
  DESKTOP,
  downloadFrom,
  expectAccessible,
  pauseClock,
  PHONE,
  useSite,
} from "../support/site.js";

const DEMO = readFileSync("www/site/play/demo.json", "utf8");
const SHORT = {
  showHistory: true,
  phases: [
    { rounds: 2, accuracy: 0.5 },
    { update: "incompatible", announce: true },
  ],
};
const LONGEST_FEEDBACK_MS = 2000;

const site = useSite();

const prompt = (page) => page.getByText("Do you trust him on this one?");
const accept = (page) => page.getByRole("button", { name: "Accept advice" });
const actions = (page) => page.evaluate("window.record?.rounds.map(({ action }) => action) ?? []");

/** Opens the page with a clock that the test moves, and keeps the latest record in `record`. */
async function openGame(query = "", options = {}) {
  const prepare = async (page) => {
    await page.clock.install();
    await page.addInitScript(
      "addEventListener('game-action', ({ detail }) => (window.record = detail.record))",
    );
  };
  const page = await site.open(`play/${query}`, { prepare, reducedMotion: "reduce", ...options });
  await prompt(page).waitFor();
  return page;
}

async function openFile(page, content) {
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  const file = { name: "mine.json", mimeType: "application/json", buffer };
  await page.getByLabel("Open a study file").setInputFiles(file);
}

async function playFile(content, options = {}) {
  const page = await openGame("", options);
  await openFile(page, content);
  await page.getByRole("button", { name: "Back to the demo" }).waitFor();
  await prompt(page).waitFor();
  return page;
}

async function answer(page, key) {
  await page.keyboard.press(key);
  await page.clock.fastForward(LONGEST_FEEDBACK_MS);
}

test("the demo plays by keyboard to the score, curve and boundaries of the API", async () => {
  const page = await openGame("?player=p1");
  const run = await startRun(DEMO, { participant: "p1", arm: "incompatible" });
  for (let view = run.view(); !view.done; view = run.view()) {
    if (view.announcement) {
      await page.getByText("He is now right 80% of the time.", { exact: true }).waitFor();
      await page.keyboard.press("Enter");
    }
    const shown = view.features.map((feature) => view.object[feature]);
    const cells = await page.getByRole("cell").allTextContents();
    expect(cells.map((text) => text.trim())).toEqual(shown);
    await answer(page, view.round % 5 === 0 ? "c" : "a");
    run.act(view.round % 5 === 0 ? "compute" : "accept", 0);
  }

  const record = await page.evaluate("record");
  const untimed = record.rounds.map((round) => ({ ...round, timeMs: 0 }));
  expect({ ...record, rounds: untimed }).toEqual(run.record());
  const { score, phases, curve } = await replay(DEMO, record);
  const money = `${score < 0 ? "−" : ""}$${(Math.abs(score) / 100).toFixed(2)}`;
  expect(await page.getByText("You scored").textContent()).toContain(`scored ${money}.`);
  const rules = await page.locator(".rule").allTextContents();
  for (const [at, { boundary }] of phases.entries()) {
    for (const { value } of boundary.flat()) expect(rules[at]).toContain(value);
  }
  expect(await page.locator(".curve .fall").count()).toBe(4);
  await expectAccessible(page);

  const csv = await downloadFrom(page, page.getByRole("button", { name: "as CSV" }));
  const [header, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(rows.map((row) => +row[header.indexOf("score")])).toEqual(curve.map((it) => it.score));
  const picture = await downloadFrom(page, page.getByRole("button", { name: "as SVG" }));
  expect(picture).toMatch(/^<svg xmlns.*Marvin is updated/s);

  await page.getByRole("button", { name: "Try the compatible update" }).click();
  await prompt(page).waitFor();
  await answer(page, "a");
  const next = await page.evaluate("record");
  expect([next.arm, next.rounds.length]).toEqual(["compatible", 1]);
  expect(next.boundaries[0]).not.toEqual(record.boundaries[0]);
});

test("the page loads under 300 kB gzipped, and only the game's wasm", async () => {
  const responses = [];
  const prepare = (page) => void page.on("response", (response) => responses.push(response));
  const page = await site.open("play/", { prepare });
  await prompt(page).waitFor();
  await page.waitForLoadState("networkidle");
  const bodies = await Promise.all(responses.map((response) => response.body()));
  expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(300_000);
  const wasm = responses.map((response) => response.url()).filter((url) => url.endsWith(".wasm"));
  expect(wasm).toEqual([expect.stringContaining("/game.")]);
});

describe("one action a round", () => {
  test("a held key answers once, even with no feedback time", async () => {
    const page = await playFile({ feedbackMs: 0 });
    for (const key of ["c", "Enter"]) {
      await accept(page).focus();
      for (let repeat = 0; repeat < 4; repeat++) {
        await page.keyboard.down(key);
        await prompt(page).waitFor();
      }
      await page.keyboard.up(key);
    }
    expect(await actions(page)).toEqual(["compute", "accept"]);
  });

  test.skipIf(cannot.doubleClick)("so does a double click", async () => {
    const page = await playFile({ feedbackMs: 0 });
    await accept(page).dblclick({ delay: 30 });
    expect(await actions(page)).toEqual(["accept"]);
  });

  test("nothing counts during feedback, with a modifier, or outside the game", async () => {
    const page = await playFile({ feedbackMs: 60_000 });
    await pauseClock(page);
    await page.keyboard.press("Control+c");
    await page.keyboard.press("a");
    await page.keyboard.press("c");
    await accept(page).click({ force: true });
    await page.clock.fastForward(60_000);
    await page.getByRole("link", { name: "Lab", exact: true }).focus();
    await page.keyboard.press("c");
    expect(await actions(page)).toEqual(["accept"]);
  });
});

test.each([
  ["a desktop", { viewport: DESKTOP }],
  ["a phone, in the dark", { viewport: PHONE, colorScheme: "dark", hasTouch: !cannot.touch }],
])("every screen is accessible on %s", async (_, options) => {
  const page = await playFile({ ...SHORT, feedbackMs: 60_000 }, options);
  const press = (button) => (options.hasTouch ? button.tap() : button.click());
  const spoken = page.locator("[aria-live]");
  for (const round of [1, 2, 3, 4]) {
    if (round === 3) {
      await expectAccessible(page);
      await press(page.getByRole("button", { name: "Continue" }));
    }
    expect(await spoken.textContent()).toMatch(`Round ${round} of 4: color`);
    if (round === 4) await expectAccessible(page);
    await press(accept(page));
    expect(await spoken.textContent()).toMatch(/^Marvin was (right: \+\$0\.04|wrong: −\$0\.16)/);
    if (round < 3) await expectAccessible(page);
    await page.clock.fastForward(60_000);
  }
  await page.getByText("You scored").waitFor();
  await openFile(page, { phases: [{ errorOutside: 0.3 }] });
  await page.getByText(/phases\[0\]\.accuracy: .* from 0 to 0\.7/).waitFor();
  await expectAccessible(page);
});

test("an original config plays, with Marvin's label hidden", async () => {
  const page = await playFile(readFileSync("tests/game/original-config.json", "utf8"));
  const features = await page.getByRole("rowheader").allTextContents();
  expect(features).toEqual(["shape", "color", "fur", "horizontalPole", "size"]);
  expect(await page.locator(".bubble").textContent()).toBe("I have an answer.");
});

test("markup in a study stays text", async () => {
  const markup = '<img src="x" onerror="throw 1">';
  const features = { [markup]: [`${markup}1`, `${markup}2`], color: ["url(x.svg#a)", "red;x"] };
  const page = await playFile({ ...SHORT, name: markup, features }, { viewport: PHONE });
  expect(await page.locator("#loaded-name").textContent()).toBe(markup);
  expect(await page.getByRole("rowheader").allTextContents()).toEqual([markup, "color"]);
  for (const key of ["a", "a", "Enter", "a", "a"]) await answer(page, key);
  expect(await page.locator(".rule").first().textContent()).toContain(markup);
  expect(await page.locator("img, [fill*='x.svg']").count()).toBe(0);
  await expectAccessible(page);
});

test("a game that cannot load says so", async () => {
  const prepare = (page) => page.route("**/*.wasm", (route) => route.abort());
  const page = await site.open("play/", { prepare });
  expect(await page.locator(".status[role=alert]").textContent()).toContain("Could not load");
  await expectAccessible(page);
});

test("a resumed run saves each choice before its feedback, and stops if it cannot", async () => {
  const page = await openGame();
  const earlier = await startRun(SHORT, { participant: "p1" });
  earlier.act("compute", 5000);
  await page.evaluate(`(async () => {
    const { resumeRun } = await import("${site.url("pkg/index.js")}");
    const game = Object.assign(document.createElement("consonance-game"), { id: "second" });
    game.study = ${JSON.stringify(SHORT)};
    game.run = await resumeRun(game.study, ${JSON.stringify(earlier.record())});
    game.addEventListener("game-action", ({ detail }) => {
      detail.waitUntil(new Promise((resolve, reject) => (window.saving = { resolve, reject })));
    });
    document.querySelector("main").append(game);
    game.focus();
  })()`);
  const second = page.locator("#second");
  await prompt(second).waitFor();
  await pauseClock(page);
  await answer(page, "a");
  expect(await actions(page)).toEqual(["compute", "accept"]);
  expect(await second.locator(".verdict").count()).toBe(0);
  expect(await page.locator("#playing .scoreboard").textContent()).toContain("Round 1 of 50");

  await page.evaluate("saving.resolve()");
  await second.locator(".verdict").waitFor();
  await page.clock.fastForward(LONGEST_FEEDBACK_MS);
  for (const key of ["Enter", "a"]) await answer(page, key);
  await page.evaluate("saving.reject(new Error('The disk is full.'))");
  expect(await second.getByRole("alert").textContent()).toContain("The disk is full.");
});

test("the manual's example plays to its reveal with the package's own elements", async () => {
  const example = readFileSync("docs/game.md", "utf8").match(
    /import "consonance\/elements";([^`]*)/,
  );
  const body = `<meta charset="utf-8"><script type="module">import "../pkg/elements.js";${example[1]}</script>`;
  const prepare = async (page) => {
    await page.clock.install();
    await page.route("**/example/", (route) => route.fulfill({ contentType: "text/html", body }));
  };
  const page = await site.open("example/", { prepare });
  await prompt(page).waitFor();
  for (let round = 0; round < 20; round++) await answer(page, "c");
  expect(await page.getByText("You scored").textContent()).toMatch(/\$0\.00.*\$0\.64/s);
});
