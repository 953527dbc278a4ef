import { arraysIn, isListOfScalars } from "./protocol.js";

/** About 10 ms of copying. */
const BYTES_PER_TASK = 16 << 20;

type ArrayKind = new (buffer: ArrayBuffer, offset: number, length: number) => unknown;

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/**
 * Readies arguments for a worker. `postMessage` would copy a large table in one long task, so
 * its arrays are copied over several into one `parcel`, which is handed over. Fresh memory costs
 * more than the copy does, so the `spare` parcel of an earlier call is used if it is large enough.
 */
export async function stage(
  args: unknown[],
  spare?: ArrayBuffer,
): Promise<{ args: unknown[]; parcel: ArrayBuffer }> {
  const arrays = [...new Set(args.flatMap((arg) => arraysIn(arg)))];
  const size = arrays.reduce((sum, array) => sum + aligned(array.byteLength), 0);
  const parcel = spare && spare.byteLength > size ? spare : new ArrayBuffer(size + 1);
  const copies = new Map<unknown, unknown>();
  let [offset, sincePause] = [0, 0];
  for (const array of arrays) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let start = 0; start < bytes.length; start += BYTES_PER_TASK) {
      const part = bytes.subarray(start, start + BYTES_PER_TASK);
      new Uint8Array(parcel, offset + start).set(part);
      sincePause += part.length;
      if (sincePause < BYTES_PER_TASK) continue;
      sincePause = 0;
      await new Promise((resolve) => setTimeout(resolve));
    }
    // A Node Buffer may not be made with `new`.
    const Kind =
      (array as unknown) instanceof Uint8Array ? Uint8Array : (array.constructor as ArrayKind);
    copies.set(array, new Kind(parcel, offset, array.length));
    offset += aligned(bytes.length);
  }
  return { args: args.map((arg) => swap(arg, copies)), parcel };
}

function swap(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (copies.has(value)) return copies.get(value);
  if (typeof value !== "object" || value === null || isListOfScalars(value)) return value;
  if (Array.isArray(value)) return value.map((item) => swap(item, copies));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, swap(part, copies)]));
}
