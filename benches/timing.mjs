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
