import type {
  Progress,
  Sweep,
  SweepOptions,
  SweepPlan,
  Table,
  UpdateSplit,
  UpdateSplitOptions,
} from "./glue/full.js";
import { toJson } from "./json.js";
import type { Watchable } from "./models.js";
import { call, type Cancellable, shareOf, together, workersFor } from "./pool.js";

export type { UpdateSplit };

export interface SweepProgress extends Progress {
  /** The means over the repeats that are done. */
  partial: Sweep;
}

export interface Spreadable {
  /** The most workers to use: by default one for each core. It never changes the result. */
  workers?: number;
}

/** The paper's protocol: for each method and λ, the mean scores of an update over random splits. */
export async function sweep(
  table: Table,
  options: SweepOptions & Watchable<SweepProgress> & Spreadable = {},
): Promise<Sweep> {
  const { signal: caller, onProgress, workers, ...settings } = options;
  const mostLanes = workersFor(table, workers);
  const plan = await call("planSweep", [table, toJson(settings)], { signal: caller });
  const tally = new Tally(plan, caller, onProgress);
  const lanes = Math.min(mostLanes, plan.repeats);
  await together(caller, lanes, (lane, signal) => {
    let turn = 0;
    const onScores = (batch: Float64Array[]): void => {
      for (const scores of batch) tally.add(lane + lanes * turn++, scores);
    };
    const repeats = shareOf(plan.repeats, lane, lanes);
    const work = call("runRepeats", [table, toJson(plan), repeats, onScores], {
      signal,
      bulk: true,
    });
    return Promise.race([work, tally.failed]);
  });
  return tally.finish();
}

/** Each report averages all the repeats so far. */
const MOST_REPORTS = 100;

/** Gathers the repeats' scores as they come, and reports the means so far. */
class Tally {
  #fail?: (error: unknown) => void;
  /** Rejects if a report does, since nothing else awaits one. */
  readonly failed = new Promise<never>((_, reject) => (this.#fail = reject));
  #byRepeat: Float64Array[] = [];
  #unreported = 0;
  #reporting?: Promise<unknown>;

  constructor(
    private readonly plan: SweepPlan,
    private readonly signal?: AbortSignal,
    private readonly onProgress?: (progress: SweepProgress) => void,
  ) {}

  add(repeat: number, scores: Float64Array): void {
    this.#byRepeat[repeat] = scores;
    if (!this.onProgress || ++this.#unreported < this.plan.repeats / MOST_REPORTS) return;
    // Begun after the rest of this batch is in, and never while another report is under way.
    this.#reporting ??= Promise.resolve()
      .then(() => this.#report())
      .then(() => (this.#reporting = undefined), this.#fail);
  }

  async finish(): Promise<Sweep> {
    await Promise.race([this.failed, this.#reporting]);
    return this.#report(true);
  }

  async #report(last = false): Promise<Sweep> {
    this.#unreported = 0;
    const done = Object.values(this.#byRepeat);
    const size = done[0]?.length ?? 0;
    const flat = new Float64Array(done.length * size);
    done.forEach((scores, at) => flat.set(scores, at * size));
    const partial = await call("summariseSweep", [toJson(this.plan), flat], {
      signal: this.signal,
    });
    const total = this.plan.repeats;
    if (last || done.length < total) this.onProgress?.({ done: done.length, total, partial });
    return partial;
  }
}

/** One split of the paper's protocol: the same that `sweep` makes for this seed and repeat. */
export async function splitForUpdate(
  table: Table,
  { signal, ...options }: UpdateSplitOptions & Cancellable = {},
): Promise<UpdateSplit> {
  return call("splitForUpdate", [table, toJson(options)], { signal });
}
