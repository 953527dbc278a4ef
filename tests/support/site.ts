import axe from "axe-core";
import { unzipSync } from "fflate";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { serveSite } from "../../scripts/lib/serve.mjs";
import { browserPool, downloadAfter } from "./browsers.js";

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** Firefox reports a request that was cut off as an error of these names, though nothing threw. */
const FAILED_REQUESTS = ["Cross-Origin Request Blocked", "downloadable font"];

export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "consonance-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Unpacks an exported study under another of the server's sub-paths, and gives its address. */
export async function publishZip(server, zip) {
  const folder = await scratchFolder();
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    await writeFile(join(folder, name), bytes);
  }
  return server.mount(basename(folder), folder);
}

/**
 * Gives a test file the built site in the project's browser. A test fails if its pages throw,
 * ask for a file that is missing, or address another host.
 */
export function useSite() {
  const browser = browserPool();
  let site;
  let faults = [];

  beforeAll(async () => {
    site = await serveSite();
  });
  afterEach(async () => {
    await browser.closeContexts();
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    site.close();
  });

  return {
    url: (path) => site.url + path,

    mount: (name, folder) => site.mount(name, folder),

    publish: (zip) => publishZip(site, zip),

    /** Opens a file from the disk, with no network. */
    async openFile(name, contents, options = {}) {
      const path = join(await scratchFolder(), name);
      await writeFile(path, contents);
      const context = await browser.newContext({ viewport: DESKTOP, offline: true, ...options });
      const page = await context.newPage();
      await page.goto(pathToFileURL(path).href);
      return page;
    },

    /**
     * Opens a page, by its path in the site or by a full address. `prepare` runs before it loads,
     * `allow` lists the addresses of the test's own servers, and other options are Playwright's.
     */
    async open(path, { prepare = undefined, allow = [], ...options } = {}) {
      const origins = [site.url, ...allow].map((url) => new URL(url).origin);
      const context = await browser.newContext({ viewport: DESKTOP, ...options });
      await context.route(
        (url) => !origins.includes(url.origin),
        (route) => {
          faults.push(`request to another host: ${route.request().url()}`);
          return route.abort();
        },
      );
      context.on("weberror", (event) => {
        const { name, message } = event.error();
        if (!FAILED_REQUESTS.includes(name)) faults.push(`page error: ${message}`);
      });
      const page = await context.newPage();
      page.on("response", (response) => {
        if (response.status() === 404) faults.push(`missing: ${response.url()}`);
      });
      await prepare?.(page);
      await page.goto(new URL(path, site.url).href);
      return page;
    },
  };
}

export const button = (page, name) => page.getByRole("button", { name });

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  const overflow = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
  expect(overflow).toBeLessThanOrEqual(0);
}

/** Clicks a download button and gives the file's text, or its bytes if `encoding` is null. */
export async function downloadFrom(page, button, encoding = "utf8") {
  const { bytes } = await downloadAfter(page, () => button.click());
  return encoding ? bytes.toString(encoding) : bytes;
}

/** Types over a box's text and commits it. In Firefox, `fill` leaves nothing for a key to commit. */
export async function retype(box, text, key = "Enter") {
  await box.selectText();
  await box.page().keyboard.type(text);
  await box.page().keyboard.press(key);
}

/** Drops files on the page, given as their texts by name. */
export function dropFiles(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.body.dispatchEvent(drop);
  }, Object.entries<string>(files));
}

/** Stops an installed clock, so that what a timer would remove stays until the test moves it. */
export async function pauseClock(page) {
  await page.clock.pauseAt((await page.evaluate("Date.now()")) + 86_400_000);
}

/** Scrolls to a figure, and gives it once it has finished its work. */
export async function ready(page, name) {
  await page.locator(name).scrollIntoViewIfNeeded();
  await page.locator(`${name}[aria-busy="false"]`).waitFor();
  return page.locator(name);
}
