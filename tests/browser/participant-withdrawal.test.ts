import { bonusList, readRecords, recoverRecord, replay, startRun } from "consonance";
import { expect, test } from "vitest";
import {
  asksBeforeLeaving,
  enterGame,
  finish,
  playRounds,
  press,
  screen,
  takePart,
  withdrawalCode,
} from "../support/participant.js";
import { downloadFrom, expectAccessible } from "../support/site.js";
import { CODES, holdAnswer, lastRecord, milestones, STUDY, useStudies } from "../support/study.js";

const { publish } = useStudies();

const storage = (page) => page.evaluate("JSON.stringify(localStorage)");
const earned = async (page) =>
  Number((await page.getByText("You earned").innerText()).match(/\$(\d+\.\d+)/)[1]);
/** Every choice pays, so that each round changes what is owed. */
const PAYING = { phases: [{ ...STUDY.phases[0], payoff: { acceptRight: 9.3, acceptWrong: 1.3 } }] };

async function withdraw(page) {
  await press(page, "Withdraw my answers");
  await press(page, "Withdraw now");
}

test("withdrawing in mid-game sends a notice, erases the copy only then, and outlasts a reload", async () => {
  const { pipe, study, open } = await publish(PAYING);
  const page = await open("?PROLIFIC_PID=secret-id");
  await enterGame(page, study);
  await playRounds(page, { rounds: 1 });
  await expect.poll(() => milestones(pipe)).toEqual(["0 playing"]);
  const release = holdAnswer(pipe);
  await press(page, "Stop taking part");
  await expectAccessible(page);
  await press(page, "Stop and withdraw my answers");
  await screen(page, "sending").waitFor();
  expect(await storage(page)).toContain("secret-id");

  release("usual");
  const end = { screen: "withdrawn", code: null, link: null };
  expect(await finish(page)).toEqual(end);
  expect(await storage(page)).not.toMatch(/secret-id|rounds|accept/);
  await page.reload();
  expect(await finish(page)).toEqual(end);
  expect(milestones(pipe)).toEqual(["0 playing", "1 withdrawn"]);
  expect(await withdrawalCode(page)).toBe(lastRecord(pipe).session.id);
  const { text } = await bonusList(
    await readRecords(
      study,
      [...pipe.files].map(([name, text]) => new File([text], name)),
    ),
  );
  expect(text.trim()).toBe(`secret-id,${(await earned(page)).toFixed(2)}`);
  await page.getByText("About this study").click();
  await page.getByText(STUDY.texts.debrief).waitFor();
  await expectAccessible(page);

  await page.goto(new URL("?PROLIFIC_PID=another", page.url()).href);
  await screen(page, "consent").waitFor();
});

test("a finisher who withdraws keeps their pay and their code, and the notice has no report", async () => {
  const { pipe, study, open } = await publish(PAYING);
  const page = await open();
  await takePart(page, study, { report: { text: "My own words" } });
  const [before, code] = [await earned(page), await withdrawalCode(page)];
  expect(before).toBe((await replay(study, lastRecord(pipe))).bonus / 100);
  await press(page, "Withdraw my answers");
  await page.keyboard.press("Escape");
  await withdraw(page);
  await screen(page, "withdrawn").waitFor();
  await page.reload();
  expect([(await finish(page)).code, await earned(page)]).toEqual([CODES.complete, before]);
  const { session, rounds } = lastRecord(pipe);
  expect([session.id, session.state, session.report, rounds.length]).toEqual([
    code,
    "withdrawn",
    undefined,
    4,
  ]);
  expect(await storage(page)).not.toContain("My own words");
});

test("a notice that cannot be sent stays, also over a reload, until it is handed over", async () => {
  const { pipe, study, open } = await publish();
  const page = await open();
  await takePart(page, study);
  pipe.otherwise = "INVALID_DATA";
  await withdraw(page);
  await screen(page, "fallback").waitFor();
  await page.reload();
  await page.getByText("does not know of your withdrawal yet").waitFor();
  expect([await asksBeforeLeaving(page), await storage(page)]).toEqual([
    true,
    expect.stringContaining("rounds"),
  ]);

  const file = JSON.parse(
    await downloadFrom(page, page.getByRole("button", { name: "Save my withdrawal" })),
  );
  expect(file.session.state).toBe("withdrawn");
  expect(await recoverRecord(study, await page.getByRole("textbox").inputValue())).toEqual(file);
  expect(await storage(page)).not.toContain("rounds");
  await page.reload();
  await screen(page, "withdrawn").getByText("Your withdrawal was not sent").waitFor();
});

test("at a shared computer, a code withdraws the copy that was set aside, and no other", async () => {
  const { pipe, study, open } = await publish({ recruiter: {}, questions: [], askForRule: false });
  const page = await open("");
  const codes = [];
  for (let person = 0; person < 2; person++) {
    await takePart(page, study);
    codes.push(await withdrawalCode(page));
    await press(page, "Start again as a different person");
  }
  await page.getByText("Withdraw answers that you gave earlier").click();
  await page.getByLabel("Your withdrawal code").fill("123");
  await press(page, "Withdraw now");
  await page.getByText("holds no answers with that code").waitFor();
  await expectAccessible(page);
  await page.getByLabel("Your withdrawal code").fill(` ${codes[0]} `);
  await press(page, "Withdraw now");
  await screen(page, "withdrawn").waitFor();
  expect(lastRecord(pipe).session).toMatchObject({ id: codes[0], state: "withdrawn" });
  await press(page, "Start again as a different person");
  await screen(page, "consent").waitFor();
  const left = await storage(page);
  expect(codes.map((code) => left.includes(code))).toEqual([false, true]);
});

test("the rounds are dealt at random, and cannot be worked out from the id", async () => {
  const { pipe, study, open } = await publish({ phases: [{ rounds: 30 }], arms: [] });
  const dealt = [];
  for (let run = 0; run < 2; run++) {
    const page = await open();
    await enterGame(page, study);
    await expect.poll(() => pipe.files.size).toBe(run + 1);
    dealt.push(pipe.records()[run].deal);
  }
  const objects = async (deal) => {
    const run = await startRun(study, { participant: "p1", deal });
    while (!run.view().done) run.act("compute", 0);
    return JSON.stringify(run.record().rounds);
  };
  expect(new Set(await Promise.all([undefined, ...dealt].map(objects))).size).toBe(3);
});
