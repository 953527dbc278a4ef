import { failure } from "./errors.js";
import type { Target } from "./glue/full.js";

/** Which class each array of labels or predictions is about, where this package made it. */
const meanings = new WeakMap<object, Target>();

export function meaning<Values extends object>(values: Values, label: Target): Values {
  meanings.set(values, label);
  return values;
}

/** Models that were trained on different rows may each take the other class for the positive one. */
export function refuseOpposites(arrays: Record<string, object>): void {
  const known = Object.entries(arrays).flatMap(([field, values]) => {
    const label = meanings.get(values);
    return label ? [{ field, ...label }] : [];
  });
  for (const { field, positive } of known) {
    const other = known.find(({ negative }) => negative?.toLowerCase() === positive.toLowerCase());
    if (!other) continue;
    const message = `${field}: its positive class is "${positive}", but that of ${other.field} is "${other.positive}". Give \`train\` the same \`positive\` for both models.`;
    throw failure("invalid-label", message, { field });
  }
}
