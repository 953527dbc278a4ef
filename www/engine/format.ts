const whole = /* @__PURE__ */ new Intl.NumberFormat("en");

/** What stands for a figure that is undefined. */
const NONE = "n/a";

export const formatCount = (count: number): string => whole.format(count);

export const formatPercent = (share: number | null, decimals = 1): string =>
  share === null ? NONE : `${(100 * share).toFixed(decimals)}%`;

export const formatScore = (score: number | null, decimals = 3): string =>
  score === null ? NONE : score.toFixed(decimals);
