import { failure } from "./errors.js";
import type { Comparison, Counts, Thresholds } from "./glue/full.js";
import { toJson } from "./json.js";
import { meaningsOf } from "./meaning.js";
import { call, type Cancellable } from "./pool.js";

export type PerRow = ArrayLike<number> | ArrayLike<boolean>;

export interface Predictions extends Cancellable {
  /** 1 for the positive class and 0 for the other. */
  truth: PerRow;
  /** The old model's probability of the positive class. */
  old: PerRow;
  new: PerRow;
  /** 0.5 by default. */
  thresholds?: Thresholds;
}

export interface CompareOptions extends Predictions {
  /** A mental model: true on the rows where a person relies on the old model. */
  trusted?: PerRow;
  /** Each row's id, such as its patient's. Intervals and tests then allow for ids that repeat. */
  cluster?: ArrayLike<number> | readonly (string | number | null)[];
}

/** The names of the codes that `cases` gives. */
export const CASE_NAMES = [
  "stillRight",
  "fixed",
  "newlyWrong",
  "stillWrong",
] as const satisfies (keyof Counts)[];

/** Scores an update: what it fixes, what it newly gets wrong, and how compatible it is. */
export async function compare({
  trusted,
  cluster,
  ...predictions
}: CompareOptions): Promise<Comparison> {
  const mentalModel = trusted === undefined ? undefined : numbers("trusted", trusted);
  const ids = cluster === undefined ? undefined : numbered(cluster);
  return call("compare", [...toArguments(predictions), mentalModel, ids], predictions);
}

/** A number for each distinct id, and NaN for a missing one. */
function numbered(ids: unknown): Float64Array {
  if (!Array.isArray(ids)) return numbers("cluster", ids);
  const known = new Map<unknown, number>([null, undefined, "", NaN].map((id) => [id, NaN]));
  return Float64Array.from(ids, (id, row) => known.get(id) ?? (known.set(id, row), row));
}

/** What the update does to each row, as a position in `CASE_NAMES`. */
export async function cases(predictions: Predictions): Promise<Uint8Array> {
  return call("cases", toArguments(predictions), predictions);
}

function toArguments(
  predictions: Predictions,
): [Float64Array, Float64Array, Float64Array, string, string] {
  const { truth, old, new: updated, ...options } = predictions;
  const json = toJson({ ...options, signal: undefined });
  const targets = meaningsOf(truth, old, updated);
  return [numbers("truth", truth), numbers("old", old), numbers("new", updated), json, targets];
}

export function numbers(field: string, values: unknown): Float64Array {
  if (values instanceof Float64Array) return values;
  if (ArrayBuffer.isView(values)) return new Float64Array(values as Uint8Array);
  if (!Array.isArray(values)) {
    const hint = values instanceof Promise ? " It is a promise: await it first." : "";
    throw failure("invalid-option", `must be an array or a typed array.${hint}`, {
      field,
    });
  }
  // Left to itself, JavaScript would turn null and "" into 0.
  const exact = (value: unknown): number =>
    typeof value === "number" || typeof value === "boolean" ? Number(value) : NaN;
  return new Float64Array(values.map(exact));
}
