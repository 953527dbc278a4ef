import {
  analyse,
  preset,
  readRecords,
  recoveryString,
  simulateRecords,
  skipRound,
  startRun,
} from "consonance";
import { csvParse } from "d3-dsv";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cannot } from "../support/browsers.js";

import { SMALL_QUIZ } from "../support/quiz.js";
import { played } from "../support/records.js";
import { expectTally, file } from "../support/results.js";
import { button, downloadFrom, expectAccessible, PHONE, useSite } from "../support/site.js";

const site = useSite();

const MARKUP = "<img src=x onerror=alert(1)>";
const study = {
  name: MARKUP,
  phases: [
    { rounds: 10, payoff: { acceptRight: 4, acceptWrong: 0, computeRight: 1, computeWrong: 1 } },
  ],
  arms: [
    { name: "=1+1", phases: [{ update: "incompatible" }] },
    { name: MARKUP, phases: [{}] },
  ],
};

test("it opens on a sample that is labelled as simulated, with the API's figures", async () => {
  const page = await site.open("results/");
  await expectTally(page, "analysed", 100);
  await page.getByText("This is a sample of simulated players").waitFor();
  const sample = await preset("updates-with-control");
  const { arms, contrasts } = await analyse(
    await readRecords(sample, await simulateRecords(sample, { players: 25 })),
  );

  const scores = csvParse(
    await downloadFrom(page, button(page, "Download simulated-score as CSV")),
  );
  expect(scores.map(({ group, low }) => [group, Number(low)])).toEqual(
    arms.map(({ name, measures }) => [name, measures.score.low]),
  );
  const tests = csvParse(await downloadFrom(page, button(page, "Download contrasts")));
  expect(tests.map((row) => Number(row.holm_p))).toEqual(contrasts.map(({ holmP }) => holmP));
  expect(
    await downloadFrom(page, button(page, "Download simulated-score-by-round as SVG")),
  ).toContain("Simulated players, not people.");
  await page.getByRole("heading", { name: "by reported rule" }).waitFor();

  await page.getByLabel("Sample study").selectOption("Stochasticity (Figure 3b)");
  await page.getByRole("img", { name: "0.85 inside, 0.15 outside" }).first().waitFor();
});

test("an exclusion chosen by keyboard shows whom it removes, and changes the test", async () => {
  const page = await site.open("results/");
  await page.getByText("nobody is removed").press("Enter");
  await page.getByLabel("The bottom quartile").press("Space");
  await expectTally(page, "analysed", 76);
  expect(await page.locator(".removed li").count()).toBe(24);
  await page.getByText("Permutation tests").waitFor();
});

test("files, folders, zips and pasted strings add up, in any order, and their text stays text", async () => {
  const report = { text: `=${MARKUP}` };
  const records = await Promise.all(
    ["a", "b", "c", MARKUP].map((id, at) =>
      played(study, id, { arm: study.arms[at % 2].name, report }),
    ),
  );
  const folder = mkdtempSync(join(tmpdir(), "consonance-records-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "deep"));
  writeFileSync(join(folder, "deep/b.json"), JSON.stringify(records[1]));

  const page = await site.open("results/");
  await page
    .getByLabel("Add files")
    .setInputFiles([file("a.json", records[0]), file(`${MARKUP}.json`, "{ broken")]);
  await page.getByText("Now choose the study").waitFor();
  const pack = (name, value) => zipSync({ [name]: strToU8(JSON.stringify(value)) });
  await page
    .getByLabel("Add files")
    .setInputFiles([
      file("site.zip", pack("study.json", study)),
      file("data.zip", pack("x/c.json", records[2])),
    ]);
  await expectTally(page, "finished", 2);
  await (cannot.chooseFolder
    ? page.getByLabel("Add files").setInputFiles(join(folder, "deep/b.json"))
    : page.getByLabel("Add a folder").setInputFiles(folder));
  await page.getByText("Paste recovery strings").click();
  await page.getByLabel("whole message").fill(`It failed! ${await recoveryString(records[3])}`);
  await button(page, "Add the text").click();
  await expectTally(page, "finished", 4);

  expect(await page.getByText("simulated").count()).toBe(0);
  await page.getByText("1 file could not be used").click();
  expect(await page.locator(".rejected li").textContent()).toContain(`${MARKUP}.json`);
  await page.getByText("Each participant", { exact: true }).click();
  await page.getByLabel("Exclude b").check();
  await expectTally(page, "analysed", 3);
  await page.getByText("the list leaves them out").waitFor();
  expect(await page.locator("img").count()).toBe(0);
  await expectAccessible(page);

  expect(await downloadFrom(page, button(page, "Download the bonus list"))).toMatch(
    /^a,0\.\d\d\nb,0\.\d\d\nc,0\.\d\d\n$/,
  );
  await page.getByText("The rows of 4 participants can be matched to their ids").waitFor();
  const sheets = Object.entries(
    unzipSync(await downloadFrom(page, button(page, "Download the data set"), null)),
  )
    .filter(([name]) => name.endsWith(".csv"))
    .map(([, bytes]) => strFromU8(bytes));
  for (const name of [
    "Download score as CSV",
    "Download score-by-round as CSV",
    "Download contrasts",
    "with ids",
  ]) {
    sheets.push(await downloadFrom(page, button(page, name)));
  }
  for (const sheet of sheets) {
    expect(sheet).toContain("'=1+1");
    expect(sheet).not.toMatch(/(^|,)"?=/m);
  }
});

test("a drop works, and records of another study are all listed", async () => {
  const page = await site.open("results/");
  const texts = {
    "my-design.json": JSON.stringify({ ...study, seed: 2 }),
    "r.json": JSON.stringify(await played(study, "a")),
  };
  await page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts))
      dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, texts);
  await page.getByText("from another study").waitFor();
  await page.getByLabel("Choose the study").setInputFiles(file("notes.txt", "hello"));
  expect(await page.getByRole("alert").textContent()).toContain("JSON");
});

/** Adds the study, and a finisher for each id. */
async function addFinishers(page, ids, options = () => ({})) {
  const records = await Promise.all(
    ids.map((id, at) => played(study, id, { arm: study.arms[at % 2].name, ...options(at) })),
  );
  await page
    .getByLabel("Add files")
    .setInputFiles([file("study.json", study), file("records.json", JSON.stringify(records))]);
}

test("a tiny arm has no interval, and a share's interval stays within 0 to 100% but in the CSV", async () => {
  const page = await site.open("results/");
  const ids = [..."abcdefghi"];
  await addFinishers(page, ids, (at) => ({ choose: () => (at < 2 ? "compute" : "accept") }));
  await expectTally(page, "finished", 9);
  const figure = page.locator("figure", { hasText: "Over-reliance" }).getByRole("img");
  expect(await figure.getAttribute("aria-label")).toBe(
    `=1+1: 80% (24% to 100%). ${MARKUP}: 75% (too few people)`,
  );
  expect(await page.locator(".contrasts tbody").textContent()).toContain("too few people");
  const uncut = csvParse(await downloadFrom(page, button(page, "Download over-reliance as CSV")));
  expect(uncut.map(({ high }) => Number(high) > 1)).toEqual([true, true]);
});

test("each task brings its own figures, and one that brings none gets a figure for each measure", async () => {
  const run = await startRun(SMALL_QUIZ, { participant: "a" });
  while (!run.view().done) skipRound(run);
  const records = [run.record()];
  const { measures } = await analyse(await readRecords(SMALL_QUIZ, records));
  const page = await site.open("results/");
  await page
    .getByLabel("Add files")
    .setInputFiles([file("study.json", SMALL_QUIZ), file("all.json", JSON.stringify(records))]);
  await page.getByRole("group", { name: "The forward test" }).waitFor();
  expect(await page.locator("results-scores").count()).toBe(0);

  await page.locator("results-paste").evaluate(({ workspace }) => (workspace.open.task = {}));
  await page.getByText("nobody is removed").click();
  await page.getByLabel("Played more than once").check();
  for (const { name, description } of measures) {
    const figure = page.locator("figure", {
      has: page.getByRole("heading", { name, exact: true }),
    });
    expect(await figure.textContent()).toContain(description);
    expect(await figure.getByRole("img").getAttribute("aria-label")).toMatch(/\d/);
  }
});

test("on a phone the p-values are in view, and only the incompatible arm is orange", async () => {
  const page = await site.open("results/", { viewport: PHONE });
  const table = page.getByRole("group", { name: "Contrasts" });
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await expect
    .poll(() => page.locator('.series[style*="newly-wrong"] .name').allTextContents())
    .toEqual(["incompatible"]);
});

test.each([{}, { viewport: PHONE, colorScheme: "dark" }])(
  "it is accessible with %j",
  async (options) => {
    const page = await site.open("results/", options);
    await button(page, "Download the bonus list").waitFor();
    for (const summary of await page.locator("summary").all()) await summary.click();
    await expectAccessible(page);
  },
);
