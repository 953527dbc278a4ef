import type { Target } from "./glue/full.js";
import { toJson } from "./json.js";

/** Which class each array of labels or predictions is about, where this package made it. */
const meanings = new WeakMap<object, Target>();

export function meaning<Values extends object>(values: Values, label: Target): Values {
  meanings.set(values, label);
  return values;
}

/** For Rust, which refuses arrays that are about opposite classes. */
export const meaningsOf = (...arrays: object[]): string =>
  toJson(arrays.map((values) => meanings.get(values) ?? null));
