import type { ErrorCode } from "../errors.js";

export type Request =
  | { module: WebAssembly.Module }
  /** To the latest callback. */
  | { answer: Float64Array }
  /** `callback` is the position of an argument that is a function on the caller's side. */
  | { name: string; args: unknown[]; callback: number; parcel: ArrayBuffer };

export type Reply =
  | { type: "callback"; value: unknown }
  | { type: "result"; value: unknown; memoryBytes: number; parcel: ArrayBuffer }
  | { type: "error"; code: ErrorCode; message: string; field?: string; memoryBytes: number }
  | { type: "crash"; reason: string };

/** The typed arrays inside plain data. */
export function arraysIn(value: unknown, found: Uint8Array<ArrayBuffer>[] = []): typeof found {
  if (ArrayBuffer.isView(value)) found.push(value as Uint8Array<ArrayBuffer>);
  else if (typeof value === "object" && value !== null && !isListOfScalars(value)) {
    for (const part of Object.values(value)) arraysIn(part, found);
  }
  return found;
}

/** Lists hold one type, so the first item spares a walk over a million ids or weights. */
export function isListOfScalars(value: object): boolean {
  return Array.isArray(value) && typeof value[0] !== "object";
}
