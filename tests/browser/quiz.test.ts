import {
  dataset,
  exportStudy,
  findStudy,
  outlineStudy,
  splitTable,
  studyFromExplanations,
  train,
} from "consonance";
import { csvParse, csvParseRows } from "d3-dsv";
import { strToU8, zipSync } from "fflate";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { addDataPipe, exportButton, goTo, linksFor, type } from "../support/designer.js";
import { enterGame, finish, press, screen } from "../support/participant.js";
import { answerQuiz, scripted } from "../support/quiz.js";
import { DESKTOP, downloadFrom, expectAccessible, PHONE, useSite } from "../support/site.js";

const site = useSite();

async function expectAccessibleAtBothWidths(page) {
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    await expect
      .poll(() => page.evaluate("document.documentElement.scrollWidth"))
      .toBeLessThanOrEqual(viewport.width);
    await expectAccessible(page);
  }
}

/** How many more of the 16 forward and the 16 counterfactual questions each arm gets right in POST. */
const GAINS = { none: [0, 1], SHAP: [4, 2], LIME: [2, 3], Anchors: [1, 6], EBM: [3, -1] };

test("a study of explanations goes from the designer, through every arm, to its known gains", async () => {
  const pipe = await startDataPipe();
  const allow = [pipe.url];
  const designer = await site.open("design/", { allow });
  const name = "Which explanations help people?";
  await designer.getByRole("button", { name }).click();
  await designer.getByRole("button", { name, pressed: true }).waitFor();
  await goTo(designer, "Questions");
  await designer.frameLocator("iframe").getByText("Why it says so").waitFor();
  await type(designer, "quiz.cents", 2);
  await expectAccessibleAtBothWidths(designer);
  await goTo(designer, "Plan");
  await designer.getByText("$160.00").waitFor();
  await expectAccessibleAtBothWidths(designer);
  await goTo(designer, "Texts");
  await type(designer, "texts.consent", "We record your choices.");
  await goTo(designer, "Collect");
  await addDataPipe(designer, pipe);
  await goTo(designer, "Publish");
  await press(designer, "Send a test upload");
  await designer.getByText("The test record was accepted.").waitFor();
  await designer.getByRole("columnheader", { name: "Explanation: Anchors" }).waitFor();
  expect(await exportButton(designer).isDisabled()).toBe(true);
  await designer.getByLabel("I have read these rows").check();
  const zip = await downloadFrom(designer, exportButton(designer), null);
  const links = await linksFor(designer, await site.publish(zip));
  const study = await findStudy(zip);
  expect(study.cases.terms).toContain("CC BY 4.0");

  for (const [arm, [forward, counterfactual]] of Object.entries(GAINS)) {
    const responses = [];
    const prepare = (page) => void page.on("response", (response) => responses.push(response));
    const page = await site.open(links[arm], { allow, prepare });
    await screen(page, "consent").waitFor();
    await page.waitForLoadState("networkidle");
    expect(responses.filter((response) => /\/caja-/.test(response.url()))).toEqual([]);
    const bodies = await Promise.all(responses.splice(0).map((response) => response.body()));
    const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
    if (arm === "none") console.info(`A quiz's page is ${bytes} bytes gzipped.`);
    // The quick build is not minified.
    if (!process.env.QUICK_BUILD) expect(bytes).toBeLessThan(300_000);

    const choose = scripted(study, {
      forward: [8, 8 + forward],
      counterfactual: [9, 9 + counterfactual],
    });
    await enterGame(page, study);
    await answerQuiz(page, choose, ({ round }) => round === 20);
    expect(responses.filter((response) => !response.url().startsWith(pipe.url))).toEqual([]);
    await page.reload();
    await answerQuiz(page, choose);
    expect(await finish(page)).toMatchObject({ screen: "complete" });
    await page.context().close();
  }

  const download = zipSync(
    Object.fromEntries([...pipe.files].map(([name, text]) => [name, strToU8(text)])),
  );
  const results = await site.open("results/");
  await results.getByLabel("Add files").setInputFiles(
    Object.entries({ "download.zip": download, "site.zip": zip }).map(([name, bytes]) => ({
      name,
      mimeType: "application/zip",
      buffer: Buffer.from(bytes),
    })),
  );
  const row = results
    .getByRole("group", { name: "The forward test" })
    .getByRole("row", { name: "SHAP" });
  await row.waitFor();
  const cells = await row.getByRole("cell").allInnerTexts();
  const leakFree = study.arms[1].simulated.find((gain) => gain.test === "leakFree");
  expect(cells.slice(0, 3).map((text) => text.split(/\s/)[0])).toEqual(["50%", "75%", "+25.0"]);
  expect(parseFloat(cells[3].replace("−", "-"))).toBeCloseTo(100 * leakFree.gain, 0);
  await expectAccessibleAtBothWidths(results);

  const save = (name) => downloadFrom(results, results.getByRole("button", { name }));
  const gains = csvParse(await save("All gains")).filter(({ source }) => source !== "simulator");
  for (const [arm, known] of Object.entries(GAINS)) {
    const found = gains.filter((row) => row.arm === arm && row.measure.endsWith("Gain"));
    expect(found.map(({ value }) => 16 * Number(value))).toEqual(known);
  }
  expect(
    csvParseRows(await save("Download the bonus list"))
      .map(([, amount]) => amount)
      .sort(),
  ).toEqual(
    Object.values(GAINS)
      .map(([a, b]) => (0.02 * (34 + a + b)).toFixed(2))
      .sort(),
  );
});

test("each screen is accessible, works by touch, and keeps a researcher's words as text", async () => {
  const [background, heldOut] = await splitTable(await dataset("credit"), { rows: 2000, seed: 1 });
  const columns = ["credit_limit", "months_late_sep", "months_late_aug"];
  const sizes = { examples: 4, forward: 4, counterfactual: 8 };
  const options = { background, columns, ...sizes, simulator: false as const };
  const { study } = await studyFromExplanations(await train(background), heldOut, options);
  const markup = "<img src=x onerror=alert(1)>";
  study.cases.positive = markup;
  for (const { explanations = [] } of study.arms) {
    for (const { reasons } of explanations) if (reasons.length) reasons[0] = markup;
  }
  study.texts.consent = "We record your choices.";
  study.destinations = [{ kind: "download" }];
  const address = await site.publish(await exportStudy(study));
  const choose = scripted(study, { forward: [2, 2], counterfactual: [4, 4] });

  const { arms } = await outlineStudy(study);
  for (const { code } of [arms[1], arms[3]]) {
    const page = await site.open(`${address}?arm=${code}`, { viewport: PHONE });
    await press(page, "I agree to take part");
    await page.getByText("also reads 20 facts").waitFor();
    await expectAccessible(page);
    await page.evaluate("localStorage.clear()");
    await page.reload();
    await enterGame(page, study);
    await page.getByText("Part 1 of 6").waitFor();
    await expectAccessible(page);
    await press(page, "Begin");
    await press(page, "Next");
    await answerQuiz(page, choose, ({ round }) => round === 6);
    await expectAccessible(page);
    await page.getByRole("button", { name: markup }).click();
    await answerQuiz(page, choose, ({ round }) => round === 26);
    await page.getByText("Why it says so").waitFor();
    await expectAccessibleAtBothWidths(page);
    expect(await page.locator("img").count()).toBe(0);
  }
});

test("the lab's element draws a study from its models, once the columns are ticked", async () => {
  const page = await site.open("lab/");
  await page.waitForFunction("document.querySelector('lab-study-maker')?.trained");
  await page.evaluate(`{
    const { trained, source } = document.querySelector("lab-study-maker");
    const maker = Object.assign(document.createElement("lab-explanation-study"), { trained, source, id: "own" });
    document.querySelector("main").append(maker);
  }`);
  const maker = page.locator("#own");
  await maker.getByText("Study these explanations with people").click();
  const draw = maker.getByRole("button", { name: "Draw the cases" });
  expect(await draw.isDisabled()).toBe(true);
  const columns = ["age", "disease", "coma_score"];
  for (const name of columns) await maker.getByLabel(name, { exact: true }).check();
  await draw.click();
  await maker.getByText("16 counterfactual questions").waitFor();
  await maker.getByLabel("I have read these rows").check();
  await expectAccessibleAtBothWidths(page);
  const study = JSON.parse(
    await downloadFrom(page, maker.getByRole("button", { name: "Download study.json" })),
  );
  expect(study.cases.columns.toSorted()).toEqual(columns.toSorted());
  expect(study.cases.positive).toBe("Will die in hospital");
  expect(study.arms.map(({ name }) => name)).toEqual(Object.keys(GAINS));
});
