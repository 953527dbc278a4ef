import type { Estimate } from "consonance";

/** With fewer people an interval is absurdly wide, or falsely narrow if they happen to agree. */
export const FEWEST_FOR_INTERVAL = 5;

export type Limits = readonly [least: number, most: number];

/** An estimate as the page shows it. The CSV downloads keep the engine's own numbers. */
export interface Shown extends Estimate {
  isTooFew: boolean;
}

export function shown(
  estimate: Estimate,
  [least, most]: Limits = [-Infinity, Infinity],
  people = estimate.count,
): Shown {
  const isTooFew = people < FEWEST_FOR_INTERVAL;
  const cut = (end: number | null): number | null =>
    end === null || isTooFew ? null : Math.min(most, Math.max(least, end));
  return { ...estimate, low: cut(estimate.low), high: cut(estimate.high), isTooFew };
}

/** 0 to 100%, but open where someone lies beyond, as a share of the optimal score can. */
export const limitsOfShare = (values: number[]): Limits => [
  values.some((value) => value < 0) ? -Infinity : 0,
  values.some((value) => value > 1) ? Infinity : 1,
];
