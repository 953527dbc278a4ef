import { arraysIn, isListOfScalars } from "./protocol.js";

/** About 10 ms of copying. */
const BYTES_PER_TASK = 16 << 20;

/**
 * Readies arguments for a worker. `postMessage` would copy a large table in one long task, so
 * its arrays are copied over several, and the copies are handed over.
 */
export async function stage(
  args: unknown[],
): Promise<{ args: unknown[]; transfer: ArrayBuffer[] }> {
  const arrays = new Set(args.flatMap((arg) => arraysIn(arg)));
  const copies = new Map<unknown, Uint8Array<ArrayBuffer>>();
  let bytes = 0;
  for (const array of arrays) {
    // The typed array's own `slice`, because a Node Buffer's shares its memory.
    copies.set(array, Uint8Array.prototype.slice.call(array));
    bytes += array.byteLength;
    if (bytes < BYTES_PER_TASK) continue;
    bytes = 0;
    await new Promise((resolve) => setTimeout(resolve));
  }
  return {
    args: args.map((arg) => swap(arg, copies)),
    transfer: Array.from(copies.values(), ({ buffer }) => buffer),
  };
}

function swap(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (copies.has(value)) return copies.get(value);
  if (typeof value !== "object" || value === null || isListOfScalars(value)) return value;
  if (Array.isArray(value)) return value.map((item) => swap(item, copies));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, swap(part, copies)]));
}
