import { findStudy, replay, startRun } from "consonance";
import { csvParse, csvParseRows } from "d3-dsv";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { designStudy, linksFor } from "../support/designer.js";
import { textsOf, watchLanguage } from "../support/language.js";
import {
  enterGame,
  fillReport,
  finish,
  playRounds,
  press,
  proceed,
  screen,
} from "../support/participant.js";
import { expectTally, file } from "../support/results.js";
import { button, downloadFrom, useSite } from "../support/site.js";

const site = useSite();

const codes = {
  complete: "DONE",
  noConsent: "NO",
  failedCheck: "CHECK",
  unsupported: "OLD",
  failedUpload: "LOST",
};
const asProlificSends = (link, id) =>
  link.replace("{{%PROLIFIC_PID%}}", id).replace(/\{\{%\w+%\}\}/g, "x1");

/** A participant who knows the first boundary of their run, and keeps to it. */
async function knowing(study, { participant, arm, deal }) {
  const peek = await startRun(study, { participant, arm, deal });
  peek.act("accept", 0);
  const [rule] = peek.record().boundaries;
  const distrusts = (object) =>
    rule.some((clause) => clause.every(({ feature, value }) => object[feature] === value));
  return { rule, choose: ({ object }) => (distrusts(object) ? "compute" : "accept") };
}

const recordsIn = (pipe, id) =>
  [...pipe.files.values()].map((text) => JSON.parse(text)).filter((one) => one.participant === id);

/** Plays as such a participant, and gives the rule and the replay. */
async function playKnowingly(page, study, pipe, id, report = (rule) => ({ rule })) {
  const earlier = recordsIn(pipe, id).length;
  await enterGame(page, study);
  await expect.poll(() => recordsIn(pipe, id).length).toBe(earlier + 1);
  const { rule, choose } = await knowing(study, recordsIn(pipe, id).at(-1));
  await playRounds(page, { choose });
  await fillReport(page, report(rule));
  await proceed(page, "report");
  expect(await finish(page)).toMatchObject({ screen: "complete", code: "DONE" });
  return replay(study, recordsIn(pipe, id).at(-1));
}

async function openResults(pipe, zip) {
  const files = [...pipe.files].map(([name, text]) => [`data/${name}`, strToU8(text)]);
  const results = await site.open("results/");
  await results
    .getByLabel("Add files")
    .setInputFiles([
      file("download.zip", zipSync(Object.fromEntries(files))),
      file("site.zip", zip),
    ]);
  return results;
}

test("a study goes from the designer, through people in every arm, to their scores and pay", async () => {
  const pipe = await startDataPipe();
  const allow = [pipe.url];
  const designer = await site.open("design/", { allow });
  const zip = await designStudy(designer, {
    pipe,
    codes,
    game: { "phases[0].rounds": 20, feedbackMs: 0 },
  });
  const links = await linksFor(designer, await site.publish(zip));
  const study = await findStudy(zip);

  const people = [];
  for (const [at, { name }] of study.arms.entries()) {
    const id = `5f8d0d55b54764421b7156c${at}`;
    const page = await site.open(asProlificSends(links[name], id), { allow });
    people.push(await playKnowingly(page, study, pipe, id));
  }
  // Knowing the old boundary pays until an incompatible update.
  expect(people.map(({ score }) => score)).toEqual([128, 128, 68]);

  const leaver = await site.open(asProlificSends(links.incompatible, "5f8d0d55b54764421b7156cf"), {
    allow,
  });
  await enterGame(leaver, study);
  await playRounds(leaver, { rounds: 22 });
  await expect
    .poll(() => [...pipe.files.values()].filter((text) => text.includes("7156cf")).length)
    .toBe(2);

  const results = await openResults(pipe, zip);
  await results.getByText("1 file set aside").click();
  await results.getByText("A test upload.").waitFor();
  expect(await results.getByText("could not be used").count()).toBe(0);

  await results.getByText("Each participant", { exact: true }).click();
  const save = (name) => downloadFrom(results, results.getByRole("button", { name }));
  expect(csvParse(await save("with ids")).slice()).toMatchObject([
    ...people.map(({ participant, arm, score }, at) => ({
      id: participant,
      arm,
      ending: "finished",
      score_cents: String(score),
      grade: ["correct", "partial", "wrong"][at],
    })),
    { arm: "incompatible", ending: "vanished", rounds: "20" },
  ]);
  expect(csvParseRows(await save("Download the bonus list"))).toEqual(
    people.map(({ participant, bonus }) => [participant, (bonus / 100).toFixed(2)]),
  );
});

test("a German study in euros goes from design to pay, with a second browser and a withdrawal", async () => {
  const pipe = await startDataPipe();
  const allow = [pipe.url];
  const designer = await site.open("design/", { allow });
  await designer.getByRole("combobox", { name: "Language" }).selectOption("Deutsch");
  await designer.getByRole("combobox", { name: "Currency" }).selectOption("EUR: Euro");
  const game = { "phases[0].rounds": 10, feedbackMs: 0 };
  const zip = await designStudy(designer, { pipe, codes, game, blanks: "Universität Köln" });
  const links = await linksFor(designer, await site.publish(zip));
  const study = await findStudy(zip);
  // The watcher trusts a study's own texts, and here those are our templates.
  expect(JSON.stringify([study.texts, study.questions]).replace(/"\w+":/g, "")).not.toMatch(
    /\b(the|you|your|and|is|to|of)\b/i,
  );

  const [watcher, say] = [watchLanguage(), await textsOf(study)];
  const open = (id) =>
    site.open(asProlificSends(links.compatible, id), { allow, prepare: watcher.prepare });
  const abandoned = await open("anna");
  await enterGame(abandoned, study);
  await expect.poll(() => recordsIn(pipe, "anna").length).toBe(1);
  await abandoned.close();

  const shown = [];
  for (const id of ["anna", "bernd"]) {
    const page = await open(id);
    const { bonus } = await playKnowingly(page, study, pipe, id, () => ({ text: "Keine Ahnung" }));
    const amount = (bonus / 100).toFixed(2);
    await page.getByText(`${amount.replace(".", ",")}\u00a0€`).waitFor();
    shown.push([id, amount]);
    if (id !== "bernd") continue;
    await press(page, say("withdraw.open"));
    await press(page, say("withdraw.confirm"));
    await screen(page, "withdrawn").waitFor();
  }
  await screen(await open(""), "no-id").waitFor();
  await watcher.expectNoEnglish(study);

  const results = await openResults(pipe, zip);
  await expectTally(results, "analysed", 1);
  await results
    .getByText(recordsIn(pipe, "bernd")[0].session.id)
    .first()
    .waitFor({ state: "attached" });
  const list = await downloadFrom(results, button(results, "Download the bonus list"));
  expect(csvParseRows(list)).toEqual(shown);
  await results.locator(".bonuses").getByText(/€\d/).first().waitFor();
});
