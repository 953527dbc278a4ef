export const BUDGET_MS = 400;
const LONG_MS = 2000;

/** Each contender is timed in this many turns, so that a slow spell of the machine hits them all. */
const TURNS = 3;

/** The least time of `work` in ms: over two runs or more, unless one is long. `rest` is not timed. */
export async function leastMs(work, budgetMs = BUDGET_MS, rest = undefined) {
  const times = [];
  const end = performance.now() + budgetMs;
  while (times.length < (times[0] > LONG_MS ? 1 : 2) || performance.now() < end) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
    await rest?.();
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

/** A contender that tries all its settings in the first turn, and only the fastest after that. */
export function keepingSetting(time) {
  let last;
  return () => (last = time(last?.setting));
}
