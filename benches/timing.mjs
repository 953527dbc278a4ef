export const BUDGET_MS = 1000;

/** The median time of `work` in ms, after one run to warm up. It is also sent into the browser. */
export async function medianMs(work, budgetMs) {
  await work();
  const times = [];
  const end = performance.now() + budgetMs;
  while (times.length < 3 || performance.now() < end) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}
