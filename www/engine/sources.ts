import { failure, messageOf } from "./errors.js";
import { toJson } from "./json.js";

/** JSON as text, as UTF-8 bytes, or already parsed. */
export type JsonSource<T> = T | string | Uint8Array | ArrayBuffer;

function textOf(source: unknown, code: "invalid-study" | "invalid-record"): string {
  if (typeof source === "string") return source;
  const isBytes = ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
  if (!isBytes && Object.prototype.toString.call(source) !== "[object Object]") {
    throw failure(code, "Expected JSON as text, as bytes or as a plain object.");
  }
  try {
    if (!isBytes) return toJson(source as object);
    return new TextDecoder("utf-8", { fatal: true }).decode(source);
  } catch (cause) {
    const message = isBytes ? "This is not UTF-8 text. Save it as UTF-8 JSON." : messageOf(cause);
    throw failure(code, message, { cause });
  }
}

export const studyText = (study: unknown): string => textOf(study, "invalid-study");
export const recordText = (record: unknown): string => textOf(record, "invalid-record");
