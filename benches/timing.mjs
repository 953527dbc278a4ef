export const BUDGET_MS = 400;
const LONG_MS = 3000;

/** Each contender is timed in this many turns, so that a slow spell of the machine hits them all. */
const TURNS = 3;

/** The least time of `work` in ms: over two runs or more, unless one is long. `rest` is not timed. */
export async function leastMs(work, budgetMs = BUDGET_MS, rest = undefined) {
  const end = performance.now() + budgetMs;
  let least = Infinity;
  for (let runs = 0; runs < (least > LONG_MS ? 1 : 2) || performance.now() < end; runs++) {
    const start = performance.now();
    await work();
    least = Math.min(least, performance.now() - start);
    await rest?.();
  }
  return least;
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
