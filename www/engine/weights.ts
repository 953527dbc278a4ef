import type { SourceOptions } from "./audit.js";
import { numbers, type PerRow } from "./compare.js";
import { failure } from "./errors.js";
import type { OldOutput, Penalty, Table } from "./glue/full.js";
import { toJson } from "./json.js";
import { meaningsOf } from "./meaning.js";
import { call, type Cancellable } from "./pool.js";

/** Each row's class, by name or by position. */
export type Labels = PerRow | readonly (string | number | boolean | null)[];

/** A row of probabilities for each row, or `{ [class]: each row's probability }`. */
export type ClassProbabilities =
  readonly ArrayLike<number>[] | Readonly<Record<string, ArrayLike<number>>>;

export interface RowWeights<Targets = Float32Array> {
  /** Each row's weight. They average 1. */
  weights: Float32Array;
  /** What to train toward in place of the label, from 0 to 1. */
  targets: Targets;
}

export interface WeightOptions<Truth, Old> extends Penalty, Cancellable {
  truth: Truth;
  old: Old;
  /** The classes' names, in the order of each row of probabilities. 0, 1, … by default. */
  classes?: readonly string[];
}

type ByClass = Record<string, Float32Array>;

/**
 * A dissonance as a weight and a soft target for each training row, for any other trainer.
 * Probabilities by class give targets by class. The old model's labels give `null` targets.
 */
export function rowWeights(options: WeightOptions<PerRow, PerRow>): Promise<RowWeights>;
export function rowWeights(
  options: WeightOptions<Labels, ClassProbabilities>,
): Promise<RowWeights<ByClass>>;
export function rowWeights(
  options: WeightOptions<Labels, Labels | ClassProbabilities>,
): Promise<RowWeights<Float32Array | ByClass | null>>;
export async function rowWeights({
  truth,
  old,
  classes,
  signal,
  ...penalty
}: WeightOptions<Labels, Labels | ClassProbabilities>): Promise<RowWeights<unknown>> {
  const weigh = (form: OldOutput, ...rows: [Float64Array, Float64Array]): Promise<RowWeights> =>
    call("rowWeights", [...rows, JSON.stringify(form), toJson(penalty), meaningsOf(truth, old)], {
      signal,
    });

  const columns = columnsOf(old, classes);
  if (columns) {
    const names = columns.map(([name]) => name);
    const known = new Map(names.map((name, at) => [name, at]));
    // A number is a class's name if all of them are, and else its position.
    const areNames = hasText(truth) || listed("truth", truth).every((y) => known.has(String(y)));
    const positions = areNames ? encoded("truth", truth, known) : numbers("truth", truth);
    const rows = positions.length;
    const flat = new Float64Array(rows * names.length);
    columns.forEach(([name, values], at) => {
      if (values.length !== rows) {
        const problem = `class "${name}" has ${values.length} rows, but truth has ${rows}.`;
        throw failure("invalid-option", problem, { field: "old" });
      }
      flat.set(values, at * rows);
    });
    const { weights, targets } = await weigh({ probabilities: names.length }, positions, flat);
    const each = names.map((name, at) => [name, targets.slice(at * rows, (at + 1) * rows)]);
    return { weights, targets: Object.fromEntries(each) };
  }
  if (hasText(truth) || hasText(old)) {
    const present = listed("truth", truth).filter((y) => y !== null && y !== undefined);
    const known = new Map([...new Set(present.map(String))].map((name, at) => [name, at]));
    const rows = [encoded("truth", truth, known), encoded("old", old, known)] as const;
    return { ...(await weigh("label", ...rows)), targets: null };
  }
  const rows = [numbers("truth", truth), numbers("old", old)] as const;
  if (!rows[0].some((position) => position > 1)) return weigh("score", ...rows);
  return { ...(await weigh("label", ...rows)), targets: null };
}

/**
 * `rowWeights` for a table of training rows with the truth and the old model's predictions, read as
 * `audit` reads them. It gives columns for `addColumns`, with NaN where a row has no truth.
 */
export async function trainingWeights(
  table: Table,
  { dissonance, lambda, signal, ...reading }: SourceOptions & Omit<Penalty, "threshold">,
): Promise<Record<string, Float32Array>> {
  const { weights, targets, classes } = await call(
    "tableWeights",
    [table, toJson(reading), toJson({ dissonance, lambda })],
    { signal },
  );
  const target = (name: string, at: number): [string, Float32Array] => [
    classes.length > 1 ? `soft_target_${name}` : "soft_target",
    targets.slice(at * weights.length, (at + 1) * weights.length),
  ];
  return { row_weight: weights, ...Object.fromEntries(classes.map(target)) };
}

const hasText = (values: unknown): boolean =>
  Array.isArray(values) && values.some((value) => typeof value === "string");

const listed = (field: string, values: unknown): unknown[] =>
  Array.isArray(values) ? values : Array.from(numbers(field, values));

/** NaN stands for a label that is not known. */
const encoded = (field: string, labels: unknown, known: Map<string, number>): Float64Array =>
  Float64Array.from(listed(field, labels), (label) => known.get(String(label)) ?? NaN);

/** Each class's name and probabilities, if `old` has them. */
function columnsOf(old: unknown, classes?: readonly string[]): [string, Float64Array][] | null {
  const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
  if (!isObject(old) || ArrayBuffer.isView(old) || old instanceof Promise) return null;
  if (!Array.isArray(old)) {
    return Object.entries(old).map(([name, values]) => [name, numbers("old", values)]);
  }
  if (!isObject(old[0])) return null;
  const rows = old.map((row) => numbers("old", row));
  const names = classes ?? Array.from(rows[0] ?? [], (_, at) => String(at));
  const odd = rows.findIndex((row) => row.length !== names.length);
  if (odd >= 0) {
    const problem = `row ${odd + 1} needs a probability for each of ${names.length} classes.`;
    throw failure("invalid-option", problem, { field: "old" });
  }
  return names.map((name, at) => [name, Float64Array.from(rows, (row) => row[at] ?? NaN)]);
}
