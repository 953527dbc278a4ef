import {
  cases,
  compare,
  type Comparison,
  type Dissonance,
  labels,
  type Model,
  type ModelKind,
  predict,
  splitForUpdate,
  type Table,
  train,
  type UpdateSplit,
} from "consonance";
import type { ScoredCases } from "consonance/elements";

/** What the single update and the curves have in common. */
export interface Design {
  label: string;
  positive: string;
  kind: ModelKind;
  old: { kind: ModelKind };
  oldRows?: number;
  newRows?: number;
  seed: number;
}

export interface Update {
  model: Model;
  comparison: Comparison;
  scored: ScoredCases;
}

interface Baseline {
  split: UpdateSplit;
  model: Model;
  truth: Uint8Array;
  predictions: Float64Array;
}

/** One split of a table, an old model, and any update of it. */
export class Experiment {
  #turn: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly table: Table,
    readonly design: Design,
    readonly baseline: Baseline,
    readonly plain: Update,
    private readonly signal: AbortSignal,
  ) {}

  static async start(table: Table, design: Design, signal: AbortSignal): Promise<Experiment> {
    const { label, positive, seed, oldRows, newRows } = design;
    const split = await splitForUpdate(table, { label, positive, seed, oldRows, newRows, signal });
    const model = await train(split.old, { label, positive, seed, ...design.old, signal });
    const [truth, predictions] = await Promise.all([
      labels(split.test, { label: model.label, signal }),
      predict(model, split.test, { signal }),
    ]);
    const baseline = { split, model, truth, predictions };
    return new Experiment(table, design, baseline, await retrain(design, baseline, signal), signal);
  }

  /**
   * Updates are trained one at a time, and one that is no longer `wanted` by its turn is skipped.
   * Cancelling it midway would cost a new worker at each step of the slider.
   */
  update(dissonance: Dissonance, lambda: number, wanted: AbortSignal): Promise<Update> {
    if (lambda === 0) return Promise.resolve(this.plain);
    const update = this.#turn.then(() => {
      wanted.throwIfAborted();
      return retrain(this.design, this.baseline, this.signal, { dissonance, lambda });
    });
    this.#turn = update.catch(() => undefined);
    return update;
  }
}

async function retrain(
  { label, positive, kind, seed }: Design,
  { split, truth, predictions: old, model: oldModel }: Baseline,
  signal: AbortSignal,
  penalty?: { dissonance: Dissonance; lambda: number },
): Promise<Update> {
  const previous = penalty && { model: oldModel, ...penalty };
  const model = await train(split.new, { label, positive, kind, seed, previous, signal });
  const scores = { truth, old, new: await predict(model, split.test, { signal }) };
  const [comparison, codes] = await Promise.all([
    compare({ ...scores, signal }),
    cases({ ...scores, signal }),
  ]);
  return {
    model,
    comparison,
    scored: { ...scores, cases: codes, counts: comparison.counts, rows: split.testRows },
  };
}
