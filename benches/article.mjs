import { launchChromium } from "../scripts/lib/browser.mjs";
import { serveSite } from "../scripts/lib/serve.mjs";

const TARGET_MS = 100;

/** In the page: for each step, the time from the input to the first frame that shows its result. */
async function timeSteps(figure, [kind, watched]) {
  const root = figure.shadowRoot;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const shown = () => root.querySelector(watched).outerHTML;
  const times = [];
  for (let step = 1; step <= 10; step++) {
    const [before, start] = [shown(), performance.now()];
    if (kind === "slider") {
      Object.assign(root.querySelector("input"), { value: step }).dispatchEvent(new Event("input"));
    } else {
      figure.points = figure.points.with(0, { x: 0.05 * step + 0.3, y: 0.66, early: true });
    }
    do await frame();
    while (shown() === before && performance.now() - start < 2000);
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
  return times.sort((a, b) => a - b);
}

const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
const page = await browser.newPage();
await page.goto(site.url);
console.log("\n| In the article | Median | Slowest of ten | Target |\n| --- | --- | --- | --- |");
for (const [name, selector, ...input] of [
  ["Move a point, and retrain both models", "consonance-boundary", "drag", ".regions"],
  ["Slide λ, and retrain on 5,000 rows", "consonance-cases", "slider", ".tally.newlyWrong"],
  ["Slide λ along the curves", "consonance-curves", "slider", "table"],
]) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  await page.locator(`${selector}[aria-busy="false"]`).waitFor();
  // The next figure is near enough to have started too.
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  const times = await page.locator(selector).evaluate(timeSteps, input);
  const [median, slowest] = [times[5], times.at(-1)].map(Math.round);
  console.log(
    `| ${name} | ${median} ms | ${slowest} ms | ${TARGET_MS} ms${slowest > TARGET_MS ? ", missed" : ""} |`,
  );
}
await browser.close();
site.close();
