import { failure } from "./errors.js";

/** Options as Rust reads them. Plain JSON would turn NaN into null, and so into a default. */
export function toJson(options: object): string {
  return JSON.stringify(options, (field, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw failure("invalid-option", `${field}: expected a finite number, not ${value}`, {
        field,
      });
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}
