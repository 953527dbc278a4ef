import { type PredictionSource, read, type SourceOptions } from "./audit.js";
import { numbers, type PerRow } from "./compare.js";
import type {
  Combination,
  CurveOptions,
  Curves,
  GateOptions,
  Goal,
  Model,
  ModelRepair,
  Penalty,
  PredictionRepair,
  RowWeights,
  Table,
} from "./glue/full.js";
import { toJson } from "./json.js";
import { meaningsOf } from "./meaning.js";
import type { Watchable } from "./models.js";
import { call, type Cancellable } from "./pool.js";

export type {
  Combination,
  CurveOptions,
  Curves,
  GateOptions,
  Goal,
  ModelRepair,
  Overrule,
  Penalty,
  Repair,
  RowWeights,
} from "./glue/full.js";

export interface Gated {
  /** A third model, such as `trainGate` gives, that judges the rows on which the two disagree. */
  gate?: Model;
}

export interface ProtectOptions extends Goal, Gated, Cancellable {
  /** The column of true labels: the new model's by default. */
  label?: string;
}

export interface RepairedPredictions extends PredictionRepair {
  /** For each row of the table, positive above 0.5. NaN for a row that was left out. */
  scores: Float64Array | null;
}

/**
 * The least change to an update that is certified to keep a share of the old model's right
 * answers. Rows that trained one of the models are left out.
 */
export async function protect(
  old: Model,
  updated: Model,
  validation: Table,
  { signal, gate, label, ...goal }: ProtectOptions = {} as ProtectOptions,
): Promise<ModelRepair> {
  const models = toJson({ old, new: updated, gate });
  return call("protect", [models, validation, toJson({ label }), toJson(goal)], { signal });
}

/** Like `protect`, for predictions that were made elsewhere. */
export async function protectPredictions(
  source: PredictionSource,
  { compatibility, confidence, method, ...options }: SourceOptions & Goal = {} as Goal,
): Promise<RepairedPredictions> {
  const goal = toJson({ compatibility, confidence, method });
  const { repair, scores } = await call(
    "protectPredictions",
    [...(await read(source, options)), goal],
    options,
  );
  return { ...repair, scores };
}

/** Like `sweep`, for predictions that were made elsewhere: the blend and the margin over λ. */
export async function sweepPredictions(
  source: PredictionSource,
  { methods, lambdas, ...options }: SourceOptions & CurveOptions = {},
): Promise<Curves> {
  const own = toJson({ methods, lambdas });
  return call("sweepPredictions", [...(await read(source, options)), own], options);
}

/** A model that keeps the old one's answers unless the new one has good reason to overrule them. */
export async function combine(
  old: Model,
  updated: Model,
  { signal, gate, ...options }: { method: Combination; lambda: number } & Gated & Cancellable,
): Promise<Model> {
  return call("combine", [toJson({ old, new: updated, gate }), toJson(options)], { signal });
}

/** Trains the third model of the method `"gate"`. Give it the rows that trained the update. */
export async function trainGate(
  table: Table,
  { signal, onProgress, ...options }: GateOptions & Watchable = {},
): Promise<Model> {
  return call("trainGate", [table, toJson(options), onProgress], { signal });
}

/** A dissonance as a weight and a soft target for each training row, for any other trainer. */
export async function rowWeights({
  truth,
  old,
  signal,
  ...penalty
}: { truth: PerRow; old: PerRow } & Penalty & Cancellable): Promise<RowWeights> {
  const rows = [numbers("truth", truth), numbers("old", old)] as const;
  return call("rowWeights", [...rows, toJson(penalty), meaningsOf(truth, old)], { signal });
}
