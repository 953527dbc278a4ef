import { failure } from "./errors.js";

/** Options as Rust reads them. Plain JSON would turn NaN into null, and so into a default. */
export const toJson = (options: object): string => JSON.stringify(checked(options, ""));

/** Not a replacer, which would be called for each of a model's weights. */
function checked(value: unknown, field: string): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw failure("invalid-option", `expected a finite number, not ${value}`, { field });
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = Array.from(value as ArrayLike<unknown>);
    return items.every(Number.isFinite)
      ? items
      : items.map((item, at) => checked(item, `${field}[${at}]`));
  }
  if ("toJSON" in value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, checked(part, key)]));
}
