import type { Column } from "../engine/index.js";

/** Reads a column's cells one at a time. A missing one is `null`. */
export function cellsOf(column: Column): (row: number) => number | string | null {
  if ("numbers" in column) {
    return (row) => {
      const number = column.numbers[row] ?? NaN;
      return Number.isNaN(number) ? null : number;
    };
  }
  if ("levels" in column) return (row) => column.levels[column.codes[row] ?? -1] ?? null;
  const { packed, ends, codes } = column;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (row) => {
    const code = codes[row] ?? ends.length;
    if (code >= ends.length) return null;
    return decoder.decode(packed.subarray(ends[code - 1] ?? 0, ends[code]));
  };
}
