export const BUDGET_MS = 400;

/** Each contender is timed in this many turns, so that a slow spell of the machine hits them all. */
const TURNS = 3;

/** The least time of `work` in ms, over two runs or more. It is also sent into the browser. */
export async function leastMs(work, budgetMs) {
  const times = [];
  const end = performance.now() + budgetMs;
  while (times.length < 2 || performance.now() < end) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

/** The fastest result of each contender. A contender gives an object with its `ms`. */
export async function race(contenders) {
  const best = {};
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [name, time] of Object.entries(contenders)) {
      const result = await time();
      if (!best[name] || result.ms < best[name].ms) best[name] = result;
    }
  }
  return best;
}

export const inNode = (work) => async () => ({ ms: await leastMs(work, BUDGET_MS) });

/** A table of rows `[name, time, target in ms]`, each timed in turn. */
export async function printTimes(title, rows) {
  console.log(`\n| ${title} | Time | Target |\n| --- | --- | --- |`);
  for (const [name, time, target] of rows) {
    const { ms, longestTask } = await time();
    const verdict = target ? `${target / 1000} s${ms > target ? ", missed" : ""}` : "";
    const task = longestTask ? `longest task ${longestTask} ms` : "no task over 50 ms";
    const seconds = `${(ms / 1000).toFixed(ms < 100 ? 3 : 2)} s`;
    console.log(
      `| ${name} | ${seconds}${longestTask === undefined ? "" : `, ${task}`} | ${verdict} |`,
    );
  }
}
