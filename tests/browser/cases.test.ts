import { dataset, replay, splitForUpdate, startRun, studyFromModels, train } from "consonance";
import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import {
  button,
  DESKTOP,
  downloadFrom,
  expectAccessible,
  PHONE,
  retype,
  useSite,
} from "../support/site.js";
import { loansCsv } from "../support/tables.js";

const MARKUP = '<img src="x" onerror="throw 1">';
const HANDED = "consonance/handed-study";
const SCREENS = [{ viewport: DESKTOP }, { viewport: PHONE, colorScheme: "dark" }];

const site = useSite();

describe("in the lab", () => {
  const settled = (page) => page.locator('.steps[aria-busy="false"]').waitFor();
  const confirmation = (page) => page.getByLabel("I have read these rows");
  const tick = (page, name) => page.getByRole("checkbox", { name, exact: true }).check();

  async function openSection(address, { csv = "", ...options } = {}) {
    const page = await site.open(`lab/#${address}`, options);
    const file = { name: "loans.csv", mimeType: "text/csv", buffer: Buffer.from(csv) };
    if (csv) await page.getByLabel("Choose a file").setInputFiles(file);
    await page.getByText("Study this update with people").click();
    return page;
  }

  test("the designer is handed Node's study, with no model and no other column", async () => {
    const page = await openSection("lambda=5");
    // The designer takes the study out of storage, so it is read as the new tab opens.
    await page.evaluate((key) => {
      const openTab = window.open;
      window.open = (...args) => ((window.handed = sessionStorage.getItem(key)), openTab(...args));
    }, HANDED);
    await settled(page);
    expect(await page.locator(".ticks :checked").count()).toBe(0);
    expect(await page.locator(".ticks").textContent()).not.toContain("hospdead");
    for (const name of ["disease", "age"]) await tick(page, name);
    await retype(page.getByLabel("Newly wrong", { exact: true }), "12", "Tab");
    await settled(page);
    expect(await button(page, "Continue in the designer").isDisabled()).toBe(true);
    await confirmation(page).check();
    const [designer] = await Promise.all([
      page.waitForEvent("popup"),
      button(page, "Continue in the designer").click(),
    ]);
    await expect.poll(() => designer.evaluate("location.href")).toBe(site.url("design/#game"));
    const handed = await page.evaluate("handed");
    await page.waitForFunction(`sessionStorage.getItem("${HANDED}") === null`);

    const split = await splitForUpdate(await dataset("mortality"), { seed: 1 });
    const [old, plain] = [await train(split.old), await train(split.new)];
    const previous = { model: old, dissonance: "strict-imitation", lambda: 5 };
    const models = { old, plain, dissonance: await train(split.new, { previous }) };
    const quota = { stillRight: 42, fixed: 9, newlyWrong: 12, stillWrong: 3 };
    const columns = ["age", "disease"];
    const made = await studyFromModels(split.test, { ...models, columns, quota, seed: 1 });
    const [positive, negative] = ["Will die in hospital", "Will leave hospital alive"];
    const terms = expect.stringMatching(/Vanderbilt.*Knaus.*silent on redistribution/);
    const cases = { ...made.study.cases, positive, negative, terms };
    expect(JSON.parse(handed)).toEqual({ ...made.study, cases });
    expect(handed).not.toMatch(/weights|encoder|"sex"|"race"|coma_score|comorbidities|dementia/);

    expect(await page.locator(".differing").innerText()).toContain(
      `${made.differing} of the 66 rounds`,
    );
    const { stillRight, fixed } = made.dissonance;
    expect(await page.locator(".in-rounds b").allTextContents()).toEqual(
      [54, 51, stillRight + fixed].map((right) => `${((100 * right) / 66).toFixed(1)}%`),
    );
    const listed = csvParse(await downloadFrom(page, button(page, "the public cases as CSV")));
    expect(listed.map((row) => Object.values(row).slice(0, -1))).toEqual(
      cases.rows.map(({ values, truth, advice }) => [
        ...values,
        ...[truth, ...advice].map((isPositive) => (isPositive ? positive : negative)),
      ]),
    );
    expect(await page.locator("consonance-public-cases tbody tr").count()).toBe(132);
  });

  test("a change of columns, λ, model or data takes the confirmation back", async () => {
    const page = await openSection("data=own&lambda=5", { csv: loansCsv(400) });
    await tick(page, "age");
    await settled(page);
    expect(await confirmation(page).isDisabled()).toBe(true);
    await page.getByLabel("Your terms").fill("Invented, CC0.");
    for (const change of [
      () => tick(page, "city"),
      () => page.getByRole("slider").press("ArrowRight"),
      () => page.getByRole("radio", { name: "Perceptron" }).check(),
    ]) {
      await settled(page);
      await confirmation(page).check();
      await change();
      expect(await button(page, "Download study.json").isDisabled()).toBe(true);
      await settled(page);
      expect(await confirmation(page).isChecked()).toBe(false);
    }
    await confirmation(page).check();
    await page.getByRole("radio", { name: "Logistic" }).check();
    await page.getByRole("radio", { name: "Credit" }).check();
    await tick(page, "credit_limit");
    await settled(page);
    expect(await confirmation(page).isChecked()).toBe(false);
    expect(await page.locator(".ticks :checked").count()).toBe(1);
    expect(await page.locator(".terms").textContent()).toMatch(/Yeh.*CC BY 4\.0/);
  });

  test.each(SCREENS)(
    "own rows stay text, and download when storage throws, with %j",
    async (screen) => {
      const csv = loansCsv(400).replace("city", "<img src=x>").replaceAll("Oslo", "=<img src=y>");
      const prepare = (page) =>
        page.addInitScript("Storage.prototype.setItem = () => { throw new Error('Full'); }");
      const page = await openSection("data=own&lambda=0.1", { csv, prepare, ...screen });
      await tick(page, "<img src=x>");
      await page.getByLabel("Your terms").fill(MARKUP);
      await page.getByLabel("When he thinks late is yes").fill(MARKUP);
      await settled(page);
      await confirmation(page).check();
      const { cases } = JSON.parse(
        await downloadFrom(page, button(page, "Continue in the designer")),
      );
      expect(cases).toMatchObject({ columns: ["<img src=x>"], terms: MARKUP, positive: MARKUP });
      expect(await page.locator(".outcome").textContent()).toContain("Saved as study.json");
      expect(await downloadFrom(page, button(page, "the public cases as CSV"))).toContain(
        "\n'=<img",
      );
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.locator(".same-arms").textContent()).toContain("same game");
      await expectAccessible(page);
    },
  );

  test("it says what stands in the way: λ = 0, a quota too large, two equal answers", async () => {
    const page = await openSection("lambda=0");
    await page.getByText("Raise λ above 0").waitFor();
    await page.getByRole("slider").press("End");
    await tick(page, "age");
    await retype(page.getByLabel("Newly wrong", { exact: true }), "93", "Tab");
    await page.getByText(/^Newly wrong: .* use 92 or fewer/).waitFor();
    expect(await confirmation(page).isDisabled()).toBe(true);
    await button(page, "Back to the usual quota").click();
    await page.getByLabel("hospdead is not 1").fill("Will die in hospital");
    await page.getByText(/^The second answer/).waitFor();
    expect(await confirmation(page).isDisabled()).toBe(true);
  });

  test("recidivism is not offered", async () => {
    const page = await openSection("data=own&lambda=5", { csv: loansCsv(400) });
    await settled(page);
    // The real file may not be kept here, so trained models are passed off as its.
    const shown = await page.locator("lab-study-maker").evaluate(async (maker) => {
      maker.source = "recidivism";
      await maker.updateComplete;
      return [maker.innerText, maker.querySelectorAll("input, button").length];
    });
    expect(shown).toEqual([expect.stringContaining("no open licence"), 0]);
  });
});

describe("in the game", () => {
  const columns = ["color", "shape", "size", MARKUP, "a_long_name".repeat(5)];
  while (columns.length < 16) columns.push(`column ${columns.length}`);
  const rows = Array.from({ length: 6 }, (_, at) => ({
    values: columns.map(
      (_, column) => ["red", "circle", "large", MARKUP.repeat(at)][column] ?? `${at}`,
    ),
    truth: at % 2 === 0,
    advice: [at < 4, at % 3 === 0],
  }));
  const words = { positive: `Will default ${MARKUP}`, negative: "Will pay" };
  const CASE_STUDY = {
    showHistory: true,
    feedbackMs: 0,
    cases: { ...words, columns, models: ["old", "new"], rows },
    phases: [{ rows: [0, 1, 2] }, { rows: [3, 4, 5], model: "new" }],
  };

  /** The package's own elements, under a heading as tall as a page's. */
  function openGame(study, screen) {
    const body = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Game</title>
      <meta name="color-scheme" content="light dark">
      <body style="margin: 0 16px; background: Canvas; font: 17px/1.6 Inter, system-ui, sans-serif">
      <main><h1 style="height: 240px; margin: 0">Game</h1></main>
      <script type="module">
        import "../pkg/elements.js";
        const game = document.createElement("consonance-game");
        Object.assign(game, { study: ${JSON.stringify(study)}, participant: "p1" });
        game.addEventListener("game-end", ({ detail }) => {
          window.record = detail.record;
          game.replaceWith(Object.assign(document.createElement("consonance-reveal"), detail));
        });
        document.querySelector("main").append(game);
      </script>`;
    const prepare = (page) =>
      page.route("**/example/", (route) => route.fulfill({ contentType: "text/html", body }));
    return site.open("example/", { prepare, reducedMotion: "reduce", ...screen });
  }

  async function expectChoicesInReach(page) {
    const { y, height } = await button(page, "Accept advice").boundingBox();
    expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
  }

  test.each(SCREENS)("real cases play, as text, to the score of replay with %j", async (screen) => {
    const page = await openGame(CASE_STUDY, screen);
    const run = await startRun(CASE_STUDY, { participant: "p1" });
    const heights = new Set();
    for (let view = run.view(); !view.done; view = run.view()) {
      const spoken = page.locator("[aria-live]", {
        hasText: `Round ${view.round} of 6: color red`,
      });
      expect(await spoken.textContent()).toContain(`Marvin says: ${words[view.advice]}`);
      expect(await page.locator(".bubble").textContent()).toBe(words[view.advice]);
      expect(await page.locator("dt").allTextContents()).toEqual(columns);
      expect(await page.locator("dd span").allTextContents()).toEqual(
        columns.map((name) => view.object[name] || "unknown"),
      );
      expect(await page.locator(".past tbody tr").count()).toBe(view.round - 1);
      expect(await page.locator("img, .belt, .thumbnail").count()).toBe(0);
      await expectChoicesInReach(page);
      heights.add((await page.locator(".board").boundingBox()).height);
      if (view.round === 6) await expectAccessible(page);
      const computes = view.round % 3 === 0;
      await button(page, computes ? "Compute it" : "Accept advice").press("Enter");
      run.act(computes ? "compute" : "accept", 0);
    }
    expect(heights.size).toBe(1);

    const summary = await page.getByText("You scored").innerText();
    const { score, bestScore, phases } = await replay(CASE_STUDY, await page.evaluate("record"));
    const money = (cents) => `${cents < 0 ? "−" : ""}$${(Math.abs(cents) / 100).toFixed(2)}`;
    expect(score).toBe(run.view().score);
    expect(summary).toContain(`You scored ${money(score)}. An oracle`);
    expect(summary).toContain(`would score ${money(bestScore)}.`);
    expect(await page.locator(".rule").allInnerTexts()).toEqual(
      phases.map(({ accuracy }) => `Wrong on ${Math.round(3 - 3 * accuracy)} of 3 cases`),
    );
    await expectAccessible(page);
  });

  test("six generated features fit a phone, and a colour is always also a word", async () => {
    const features = {
      color: ["red", "green"],
      shape: ["square", "circle"],
      size: ["small", "large"],
      texture: ["solid", "checkered"],
      fur: ["present", "absent"],
      horizontalPole: ["present", "absent"],
    };
    const page = await openGame({ features, showHistory: true }, { viewport: PHONE });
    await expectChoicesInReach(page);
    const color = await page.getByRole("cell").first().innerText();
    expect(features.color).toContain(color);
    await button(page, "Accept advice").click();
    expect(await page.locator(".thumbnail").innerText()).toContain(color);
  });
});
