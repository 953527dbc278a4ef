import { exportStudy, outlineStudy } from "consonance";
import { expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { exportButton, goTo, linksFor, openFile } from "../support/designer.js";
import { takePart } from "../support/participant.js";
import { readTaskflow } from "../support/prolific.js";
import { button, downloadFrom, expectAccessible, PHONE, useSite } from "../support/site.js";

const site = useSite();

const WARNING = '<br /><b>Warning</b>: fopen(): Failed to open stream <img src="missing.png">';
const NAMES = ["complete", "noConsent", "failedCheck", "unsupported", "failedUpload"];
const codes = Object.fromEntries(NAMES.map((name) => [name, name.toUpperCase()]));

const studyFor = (destination) => ({
  phases: [{ rounds: 5 }],
  arms: ["a", "b", "c"].map((name) => ({ name })),
  feedbackMs: 0,
  askForRule: false,
  texts: { consent: "Do you agree?" },
  recruiter: { kind: "prolific", codes },
  destinations: [destination],
});

async function publishStep(study, pipe, options = {}) {
  const page = await site.open("design/", { allow: [pipe.url], ...options });
  await openFile(page, JSON.stringify(study));
  await page.getByText("study.json").and(page.locator(":not(button, label)")).first().waitFor();
  await goTo(page, "Publish");
  return page;
}

async function expectTest(page, words, isPassed) {
  await button(page, "Send a test upload").click();
  await page.locator(".upload-test").getByText(words).waitFor();
  await expect.poll(() => exportButton(page).isEnabled()).toBe(isPassed);
}

test("the test upload shows the reply as text, and a warning fails it", async () => {
  const pipe = await startDataPipe();
  pipe.script.push({ status: 200, body: WARNING });
  const page = await publishStep(studyFor(pipe.endpoint), pipe, { viewport: PHONE });
  await expectTest(page, `Reply 200: ${WARNING}`, false);
  await expectAccessible(page);
  await expectTest(page, "Reply 200: ok", true);
});

test("the test upload passes only a DataPipe that stores files and counts the arms", async () => {
  const pipe = await startDataPipe({ assignsConditions: false });
  const page = await publishStep(studyFor(pipe.destination), pipe);
  await expectTest(page, "The test record was accepted.", true);

  await goTo(page, "Collect");
  await page.getByLabel("Let DataPipe’s counter assign arms").check();
  await goTo(page, "Publish");
  await expect.poll(() => exportButton(page).isEnabled()).toBe(false);
  await expectTest(page, "Enable condition assignment", false);
  pipe.configure({ assignsConditions: true });
  await expectTest(page, "fewer conditions than the study's 3 arms", false);
  pipe.configure({ conditions: 3, providerIsUp: false });
  await expectTest(page, "has not stored it", false);
  pipe.configure({ providerIsUp: true });
  await expectTest(page, "The counter has 3 conditions", true);
});

test("Prolific is given an action for each code, and links that Taskflow reads", async () => {
  const pipe = await startDataPipe();
  const study = studyFor(pipe.destination);
  const page = await publishStep(study, pipe);
  const links = await linksFor(page, "ada.github.io/trust");
  const file = await downloadFrom(page, button(page, "CSV for Taskflow"));
  const { arms } = await outlineStudy(study);
  expect(readTaskflow(file)).toEqual(arms.map(({ name }) => ({ url: links[name], places: 25 })));

  await goTo(page, "Collect");
  const [review, back] = ["Action: Manually review", "Action: Request a return"];
  await expect
    .poll(() => page.locator(".codes .hint").allInnerTexts())
    .toEqual([review, back, back, back, review]);
});

test.each([
  ["a warning", {}, { status: 200, body: WARNING }, "endpoint", codes.failedUpload],
  [
    "a failure in JSON",
    {},
    { status: 200, body: { success: false } },
    "endpoint",
    codes.failedUpload,
  ],
  ["DataPipe's metadata error", { metadata: true }, "usual", "destination", codes.complete],
])(
  "a finisher whose upload gets %s has the code that is true",
  async (_, settings, otherwise, kind, code) => {
    const pipe = Object.assign(await startDataPipe(settings), { otherwise });
    const study = studyFor(pipe[kind]);
    const address = await site.publish(await exportStudy(study));
    const page = await site.open(`${address}?PROLIFIC_PID=p1`, { allow: [pipe.url] });
    expect((await takePart(page, study)).code).toBe(code);
  },
);
