import { startRun } from "consonance";
import { describe, expect, test } from "vitest";
import { cannot } from "../support/browsers.js";
import {
  answerCheck,
  enterGame,
  finish,
  nextRound,
  playRounds,
  press,
  screen,
  takePart,
} from "../support/participant.js";
import { expectAccessible } from "../support/site.js";
import {
  ARM_CODES,
  CODES,
  expectNoCode,
  holdAnswer,
  lastRecord,
  milestones,
  storedKeys,
  STUDY,
  useStudies,
  withCounter,
} from "../support/study.js";

const { publish } = useStudies();

const codeOn = (page, name) => screen(page, name).locator(".exit code").textContent();
const hashedArm = async (participant) => (await startRun(STUDY, { participant })).record().arm;
const armOn = async (page) => (
  await nextRound(page),
  page.locator("consonance-game").evaluate(({ run }) => run.record().arm)
);

async function quitAfterOneRound(page) {
  await enterGame(page, STUDY);
  await playRounds(page, { rounds: 1 });
  await press(page, "Stop taking part");
  await press(page, "Stop now");
  return finish(page);
}

describe("Prolific", () => {
  test("declining gives its code, and nothing is stored or sent", async () => {
    const { pipe, open } = await publish(withCounter);
    const page = await open();
    await press(page, "I do not agree");
    expect(await codeOn(page, "declined")).toBe(CODES.noConsent);
    expect([pipe.requests, await storedKeys(page)]).toEqual([[], []]);
  });

  test.skipIf(cannot.doubleClick)(
    "the check has two tries, which a double click or a reload does not change",
    async () => {
      const { pipe, open } = await publish(withCounter);
      const page = await open();
      await page.getByRole("button", { name: "I agree" }).dblclick();
      await press(page, "Continue");
      await page.getByRole("radio").first().check();
      await page.getByRole("button", { name: "Check my answers" }).dblclick();
      await page.reload();
      await page.getByText("this is your last try").waitFor();
      expect(await page.getByText("Trust him.").isVisible()).toBe(true);
      await answerCheck(page, [0]);
      await page.reload();
      expect(await codeOn(page, "failed-check")).toBe(CODES.failedCheck);
      expect(pipe.requests).toEqual([]);
      await expectAccessible(page);
    },
  );

  test("quitting sends the choices so far, and gives no code", async () => {
    const { pipe, open } = await publish();
    const page = await open();
    const end = { screen: "stopped", code: null, link: null };
    expect(await quitAfterOneRound(page)).toEqual(end);
    await expect.poll(() => milestones(pipe)).toEqual(["0 playing", "1 quit"]);
    await page.reload();
    expect(await finish(page)).toEqual(end);
    await expectNoCode(page);
    await expectAccessible(page);
  });

  test("a link without a usable id, or with an unknown arm, is refused", async () => {
    const { pipe, open } = await publish();
    const page = await open("");
    for (const [query, name] of [
      ["?STUDY_ID=s", "no-id"],
      ["?PROLIFIC_PID=+", "no-id"],
      ["?PROLIFIC_PID={{%PROLIFIC_PID%}}", "no-id"],
      [`?PROLIFIC_PID=${"x".repeat(300)}`, "no-id"],
      ["?PROLIFIC_PID=p1&arm=incompatible", "unknown-arm"],
      ["?PROLIFIC_PID=p1&arm=", "unknown-arm"],
    ]) {
      await page.goto(new URL(query, page.url()).href);
      expect(await page.locator("[data-screen]").getAttribute("data-screen")).toBe(name);
    }
    await expectAccessible(page);
    expect(pipe.requests).toEqual([]);
  });
});

describe("a generic recruiter", () => {
  const recruiter = {
    kind: "generic",
    idParameter: "code",
    returnUrl: "https://example.org/credit?who={id}&token=t",
  };

  test("gets its id back, encoded, at the address in the study and no other", async () => {
    const { pipe, study, open } = await publish({ recruiter });
    const elsewhere = "returnUrl=https://example.com/&url=https://example.com/";
    const page = await open(`?code=${encodeURIComponent("a&token=$&#é")}&${elsewhere}`);
    const { link, code } = await takePart(page, study);
    expect([link, code]).toEqual([
      "https://example.org/credit?who=a%26token%3D%24%26%23%C3%A9&token=t",
      null,
    ]);
    expect(lastRecord(pipe).participant).toBe("a&token=$&#é");
  });

  test("gives no credit for quitting, and refuses its own placeholder", async () => {
    const { open } = await publish({ recruiter });
    expect((await quitAfterOneRound(await open("?code=7"))).link).toBe(null);
    await screen(await open("?code=%SURVEY_CODE%"), "no-id").waitFor();
  });
});

test("with no recruiter, one computer serves one person after another", async () => {
  const { pipe, study, open } = await publish({
    recruiter: {},
    texts: {},
    questions: [],
    askForRule: false,
  });
  const page = await open("");
  await takePart(page, study);
  await page.reload();
  await press(page, "Start again as a different person");
  await takePart(page, study);
  const finished = pipe.records().filter(({ session }) => session.state === "complete");
  expect(new Set(finished.map(({ participant }) => participant)).size).toBe(2);
  expect(await storedKeys(page)).toHaveLength(2);
});

describe("DataPipe's counter", () => {
  test("gives one place to each who passes the check and whose link names no arm", async () => {
    const { pipe, open } = await publish(withCounter);
    const arms = [];
    for (const query of ["", `&arm=${ARM_CODES.same}`, ""]) {
      const page = await open(`?PROLIFIC_PID=p1${query}`);
      await enterGame(page, STUDY);
      await nextRound(page);
      await page.reload();
      arms.push(await armOn(page));
    }
    expect([arms, pipe.placesTaken]).toEqual([["same", "same", "incompatible"], 2]);
  });

  test.each([
    "lost",
    "CONDITION_ASSIGNMENT_NOT_ACTIVE",
    { status: 200, body: { condition: 2 } },
    "reload",
  ])("is not asked twice, and the id picks the arm, after %j", async (answer) => {
    const { pipe, open } = await publish(withCounter);
    const release = holdAnswer(pipe);
    const page = await open();
    await enterGame(page, STUDY);
    await expect.poll(() => pipe.requests.length).toBe(1);
    if (answer === "reload") await page.reload();
    else release(answer);
    expect(await armOn(page)).toBe(await hashedArm("p1"));
    expect(pipe.requests.filter(({ path }) => path === "/api/condition/")).toHaveLength(1);
  });
});
