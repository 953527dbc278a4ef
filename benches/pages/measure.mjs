// Times a page's actions at one size, inside the page, so that Playwright takes no part.
import { frame, Overdue, pause, Refusal } from "./hands.mjs";

/** Long enough for an animation or a late task to count against the action that caused it. */
const REST_MS = 120;

/**
 * Runs the actions in order up to the `last`, since each leaves the page as the next needs it. An
 * action is its work, or `{ before, work, turns, targetMs, isFor }`. Its time is that of its
 * slowest turn, up to the frame that shows the result. `before` is not timed.
 */
export async function measure({ group, size, input, last }) {
  const { actions, isFromNavigation } = await import(`./${group}.mjs`);
  const files = [...(input?.files ?? [])];
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask", buffered: true });

  const times = {};
  for (const [name, action] of Object.entries(actions)) {
    const { before, work = action, turns = 1, targetMs, isFor } = action;
    if (isFor?.(size) !== false) {
      const time = (times[name] = { ms: 0, targetMs: targetMs?.(size) });
      let since = performance.now();
      try {
        for (let turn = 0; turn < turns; turn++) {
          if (before) await before({ size, files, turn }).then(() => pause(REST_MS));
          const start = isFromNavigation ? 0 : performance.now();
          if (turn === 0) since = start;
          await work({ size, files, turn });
          await frame();
          time.ms = Math.max(time.ms, performance.now() - start);
          await pause(REST_MS);
        }
      } catch (error) {
        if (!(error instanceof Overdue || error instanceof Refusal)) {
          throw new Error(`${name}, ${size.name}: ${error.message}`, { cause: error });
        }
        time.failure = error.message;
      }
      const own = tasks.filter(({ startTime, duration }) => startTime + duration > since);
      time.longestTask = Math.max(0, ...own.map(({ duration }) => duration));
    }
    if (name === last) break;
  }
  return times;
}
