// Times a group of calls at one size. This file and the groups run in Node and in the browser.
import { leastMs } from "../timing.mjs";

const BUDGET_MS = 150;

/** By call: its least time, and in a browser the longest task that it gave the main thread. */
export async function measure({ entry, group, at, mock, word }) {
  const [api, { prepare, sizes }] = [await import(entry), await import(`./${group}.mjs`)];
  const observer = globalThis.document && new PerformanceObserver(note);
  let longestTask = 0;
  function note(list) {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }
  observer?.observe({ type: "longtask" });
  const pause = () => new Promise((resolve) => setTimeout(resolve, observer ? 20 : 0));

  const times = {};
  for (const [name, work] of Object.entries(await prepare(api, sizes[at], { mock }))) {
    if (!name.includes(word)) continue;
    await pause();
    longestTask = 0;
    try {
      const ms = await leastMs(
        work,
        BUDGET_MS,
        () => observer && new Promise((resolve) => setTimeout(resolve)),
      );
      await pause();
      times[name] = { ms, longestTask };
    } catch (error) {
      if (!error.code) throw error;
      console.error(`${name}, ${sizes[at].name}: ${error.message}`);
    }
  }
  return times;
}
