import { launchChromium } from "../scripts/lib/browser.mjs";
import { serveSite } from "../scripts/lib/serve.mjs";
import { leastMs } from "./timing.mjs";

const NODE_ENTRY = "../pkg/index.node.js";

/**
 * Times the same code in Node and in Chromium. `prepare(api, bytes, options)` gives the work, and
 * may use nothing but its arguments.
 */
export async function startHosts() {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  const timing = `${site.mount("benches", import.meta.dirname)}timing.mjs`;
  const page = await browser.newPage();
  await page.goto(timing);

  return {
    /** Two contenders for `race`. */
    async contenders(prepare, file, options) {
      const bytes = Buffer.from(await file.arrayBuffer());
      const work = await prepare(await import(NODE_ENTRY), bytes, options);
      await page.route("**/file", (route) => route.fulfill({ body: bytes }), { times: 1 });
      const inPage = await page.evaluateHandle(`(async () => (${prepare})(
        await import("${site.url}pkg/index.js"),
        new Uint8Array(await (await fetch("file")).arrayBuffer()),
        ${JSON.stringify(options)}))()`);
      const time = async (work) => (await import(location.href)).leastMs(work);
      return {
        node: async () => ({ ms: await leastMs(work) }),
        chromium: async () => ({ ms: await inPage.evaluate(time) }),
      };
    },

    async close() {
      await browser.close();
      site.close();
    },
  };
}
