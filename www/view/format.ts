const whole = /* @__PURE__ */ new Intl.NumberFormat("en");

/** What stands for a figure that is undefined. */
const NONE = "n/a";

export const formatCount = (count: number): string => whole.format(count);

export const formatPercent = (share: number | null, decimals = 1): string =>
  share === null ? NONE : `${(100 * share).toFixed(decimals)}%`;

export const formatScore = (score: number | null, decimals = 3): string =>
  score === null ? NONE : score.toFixed(decimals);

/** With a plus or a true minus. Without `decimals`, as many as it has. */
export function formatSigned(value: number, decimals?: number): string {
  const size = decimals === undefined ? String(Math.abs(value)) : Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** With a true minus, and no plus. */
export const formatDecimal = (value: number, decimals: number): string =>
  value < 0 ? formatSigned(value, decimals) : value.toFixed(decimals);

const LONGEST_CELL = 80;

/** A cell cut down to what a reader takes in. */
export function formatCell(cell: string | number | boolean | null): string {
  if (typeof cell === "number") {
    return String(Number(Math.abs(cell) < 1e3 ? cell.toPrecision(4) : cell.toFixed(1)));
  }
  const text = String(cell ?? "");
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
}
