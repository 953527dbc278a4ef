import type { Choice, ErrorCode as WasmErrorCode } from "./glue/full.js";

export { messageOf } from "../messages/errors.js";

export type ErrorCode =
  | WasmErrorCode
  /** The call's `signal` was aborted. */
  | "cancelled"
  /** The worker ran out of memory or died. The next call gets a new one. */
  | "crashed"
  /** A file could not be fetched, or a destination did not answer. */
  | "unavailable"
  /** A destination would not take a record, and trying again cannot help. */
  | "refused"
  /** The browser has no WebAssembly with SIMD. */
  | "unsupported";

/** What every function throws or rejects with. */
export interface ConsonanceError extends Error {
  code: ErrorCode;
  /** The option or field at fault, such as `previous.lambda`. */
  field?: string;
  /** The message without the name of that field. */
  problem: string;
  /** The answers to an `open-question`. */
  choices?: Choice[];
}

/** With a `field`, the message is `field: problem`. */
export function failure(
  code: ErrorCode,
  problem: string,
  details: Pick<ConsonanceError, "field" | "choices" | "cause"> = {},
): ConsonanceError {
  const message = details.field ? `${details.field}: ${problem}` : problem;
  return Object.assign(new Error(message), { code, problem }, details);
}

/** Named like the platform's own, so that the usual `name === "AbortError"` check works. */
export function cancelled(signal: AbortSignal): ConsonanceError {
  const error = failure("cancelled", "The call was cancelled.", { cause: signal.reason });
  return Object.assign(error, { name: "AbortError" });
}

/** For options that never reach Rust, which refuses a misspelt one itself. */
export function only<Options extends object>(
  options: Options,
  ...fields: (keyof Options & string)[]
): Options {
  const isStray = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && !fields.some((known) => known === key);
  const [field] = Object.entries(options).find(isStray) ?? [];
  if (field === undefined) return options;
  throw failure("invalid-option", `unknown option; expected ${fields.join(", ")}`, {
    field,
  });
}
