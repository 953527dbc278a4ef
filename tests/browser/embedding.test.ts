import { audit, readTable } from "consonance";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csvOf, elderly, NEW_FILE, OLD_FILE, patients } from "../support/predictions.js";
import { expectAccessible, ready, useSite } from "../support/site.js";
import { loansCsv } from "../support/tables.js";

const site = useSite();
const SCRIPT = '<script type="module" src="pkg/elements.js"></script>';

/** Somebody else's page, with these files beside it. It logs events, and each call to a worker. */
function openPage(body, files = {}) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A page</title><link rel="icon" href="data:,"><main><h1>A page</h1>${body}</main>`;
  const prepare = async (page) => {
    for (const [name, body] of Object.entries({ ...files, "own.html": html })) {
      await page.route(site.url(name), (route) =>
        route.fulfill({ body, contentType: name.endsWith("html") ? "text/html" : "text/plain" }),
      );
    }
    await page.addInitScript(`
      globalThis.log = [];
      for (const type of ["figure-error", "lambda-change", "case-select", "boundary-change"]) {
        addEventListener(type, ({ detail }) => log.push({ type, detail }));
      }
      for (const method of ["postMessage", "terminate"]) {
        const original = Worker.prototype[method];
        Worker.prototype[method] = function (...args) {
          log.push({ type: args[0]?.name ?? method });
          return original.apply(this, args);
        };
      }`);
  };
  return site.open("own.html", { prepare });
}

const logged = (page, type) => page.evaluate(`log.filter(({ type }) => type === "${type}")`);

test("the guide's examples give six working figures, themed, on one engine", async () => {
  const blocks = readFileSync("docs/embedding.md", "utf8").matchAll(/^```html\n(.*?)^```/gms);
  const page = await openPage(Array.from(blocks, ([, code]) => code).join(""));
  await page.getByText("Round 1 of 35").first().waitFor();
  for (const name of ["boundary", "cases", "curves", "explanation", "audit"])
    await ready(page, `consonance-${name}`);
  await page.getByText("Newly wrong 49").waitFor();
  await page.getByText("Means over 10 random splits").waitFor();
  await page.getByText("Fidelity").waitFor();
  await page.getByText("Repaired, the update keeps at least 99%").waitFor();
  expect(
    await page.locator(".marks.newlyWrong").evaluate((marks) => getComputedStyle(marks).stroke),
  ).toBe("rgb(200, 0, 90)");
  const loads = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1)),
  );
  expect(loads.toSorted()).toEqual([
    "elements.js",
    "full.wasm",
    "game.wasm",
    "index.js",
    "marked.js",
    "mortality.csv",
    "texts.en.js",
    "worker.js",
    "zip.js",
  ]);
  await expectAccessible(page);

  await page.locator("consonance-cases").getByRole("slider").fill("4");
  expect(await logged(page, "lambda-change")).toEqual([
    { type: "lambda-change", detail: { lambda: 1 } },
  ]);
  expect((await logged(page, "boundary-change"))[0].detail.points).toHaveLength(48);
});

test("a figure starts when it is scrolled into view, and stops when it is removed", async () => {
  const page = await openPage(
    `${SCRIPT}<p style="height: 300vh"></p><consonance-curves kind="mlp" repeats="10000"></consonance-curves>`,
  );
  const figure = page.locator("consonance-curves");
  await figure.getByRole("slider").waitFor();
  expect(await page.evaluate("log")).toEqual([]);
  await figure.scrollIntoViewIfNeeded();
  await figure.getByText("Means over").waitFor();
  const handle = await figure.elementHandle();
  await handle.evaluate((figure) => figure.remove());
  const lanes = (await logged(page, "runRepeats")).length;
  await expect
    .poll(async () => (await logged(page, "terminate")).length)
    .toBeGreaterThanOrEqual(lanes);
  expect(await logged(page, "figure-error")).toEqual([]);

  await handle.evaluate((figure) => {
    Object.assign(figure, { kind: "logistic", repeats: 2 });
    document.body.append(figure);
  });
  await (await ready(page, "consonance-curves")).getByText("Means over 2 random splits").waitFor();
});

test("a figure recovers once its bad attribute is mended", async () => {
  const page = await openPage(`${SCRIPT}<consonance-cases lambda="-1"></consonance-cases>`);
  const figure = page.locator("consonance-cases");
  await figure.getByRole("alert").waitFor();
  await figure.evaluate((figure) => figure.setAttribute("lambda", "1"));
  await ready(page, "consonance-cases");
  expect(await figure.getByRole("alert").count()).toBe(0);
  expect(await logged(page, "figure-error")).toHaveLength(1);
});

test("figures read the author's own files, and say what is wrong with one", async () => {
  const rows = patients(2000, 1, elderly);
  const files = {
    "loans.csv": loansCsv(500),
    "old.csv": csvOf(rows, OLD_FILE),
    "new.csv": csvOf(rows, NEW_FILE),
    "truth.csv": csvOf(rows.slice(100), { id: "id", actual: "truth" }),
    "study.json": '{ "phases": [{ "rounds": 10 }] }',
  };
  const page = await openPage(
    `${SCRIPT}<consonance-game study="study.json"></consonance-game>
    <consonance-cases data="loans.csv" label="lat"></consonance-cases>
    <consonance-audit predictions="old.csv new.csv truth.csv" options='{ "thresholds": { "new": 0.4 } }'></consonance-audit>`,
    files,
  );
  await page.getByText("Round 1 of 10").first().waitFor();
  const cases = page.locator("consonance-cases");
  await cases.scrollIntoViewIfNeeded();
  expect(await cases.getByRole("alert").textContent()).toContain('no column "lat"');
  await cases.evaluate((figure) => figure.setAttribute("label", "late"));
  await cases.getByText("100 held-out cases").waitFor();

  const [old, updated, truth] = await Promise.all(
    [files["old.csv"], files["new.csv"], files["truth.csv"]].map((text) => readTable(text)),
  );
  const { verdict } = await audit({ old, new: updated, truth }, { thresholds: { new: 0.4 } });
  await (await ready(page, "consonance-audit")).getByText(verdict.headline).waitFor();
});
