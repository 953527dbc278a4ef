import type { ColumnKind, Dissonance, ModelKind, ReadOptions } from "consonance";
import { DISSONANCE_LABELS } from "consonance/elements";
import { type SourceName, SOURCE_LABELS } from "./sources.js";

export const LAMBDAS = [0, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100];

export const MODEL_LABELS: Partial<Record<ModelKind, string>> = {
  logistic: "Logistic",
  mlp: "Perceptron",
};

/** Choices that make sense for one table only. */
export interface TableChoices {
  read?: ReadOptions;
  kinds?: Record<string, ColumnKind>;
  label?: string;
  positive?: string;
  oldRows?: number;
  newRows?: number;
}

export interface Settings {
  data: SourceName;
  choices: TableChoices;
  kind: ModelKind;
  /** By default the same as `kind`. */
  oldKind?: ModelKind;
  method: Dissonance;
  lambda: number;
  seed: number;
}

export function settingsFromAddress(): Settings {
  const query = new URLSearchParams(location.hash.slice(1));
  const oneOf = <Name extends string>(
    key: string,
    names: Partial<Record<Name, string>>,
  ): Name | undefined => (Object.keys(names) as Name[]).find((name) => name === query.get(key));
  return {
    data: oneOf("data", SOURCE_LABELS) ?? "mortality",
    choices: {},
    kind: oneOf("model", MODEL_LABELS) ?? "logistic",
    oldKind: oneOf("old", MODEL_LABELS),
    method: oneOf("dissonance", DISSONANCE_LABELS) ?? "strict-imitation",
    lambda: LAMBDAS.find((lambda) => String(lambda) === query.get("lambda")) ?? 0,
    seed: Number(/^\d{1,9}$/.exec(query.get("seed") ?? "")?.[0] ?? 1),
  };
}

/** Nothing that names a visitor's file or its columns goes into the address. */
export function showInAddress({ data, kind, oldKind, method, lambda, seed }: Settings): void {
  const query = new URLSearchParams({
    data,
    model: kind,
    ...(oldKind && { old: oldKind }),
    dissonance: method,
    lambda: String(lambda),
    seed: String(seed),
  });
  history.replaceState(null, "", `#${query.toString()}`);
}
