import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../scripts/lib/browser.mjs";
import { serveSite } from "../scripts/lib/serve.mjs";

const TURNS = 3;

/**
 * The least time of `work(page, paths)` on a page of the built site, after `prepare(page)`, with
 * the longest task of the main thread in that turn. `files` are contents by name.
 */
export async function timeOnPage({ path, files = {}, prepare, work }) {
  const folder = mkdtempSync(join(tmpdir(), "consonance-bench-"));
  const paths = Object.entries(files).map(([name, contents]) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  });
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  let best = { ms: Infinity };
  for (let turn = 0; turn < TURNS; turn++) {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(site.url + path);
    await prepare(page);
    const tasks = await page.evaluateHandle(() => {
      const lengths = [0];
      const note = (list) => lengths.push(...list.getEntries().map(({ duration }) => duration));
      new PerformanceObserver(note).observe({ type: "longtask" });
      return lengths;
    });
    const start = performance.now();
    await work(page, paths);
    const ms = performance.now() - start;
    if (ms < best.ms) best = { ms, longestTask: Math.max(...(await tasks.jsonValue())) };
    await page.close();
  }
  await browser.close();
  site.close();
  rmSync(folder, { recursive: true });
  return best;
}
