import type { Measure, Results, SessionKind } from "consonance";
import {
  formatCents,
  formatCount,
  formatDollars,
  formatPercent,
  formatScore,
} from "consonance/elements";
import { html, type TemplateResult } from "lit";
import type { Shown } from "./shown.js";

/** More rows than this would stall the page. The downloads hold them all. */
export const MOST_LISTED = 100;

export type Format = (value: number) => string;

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const namedFor = (kind: SessionKind, file: string): string =>
  kind === "real" ? file : `${kind}-${file}`;

export const money: Format = (cents) => formatDollars(Math.round(cents));
export const percent: Format = (share) => formatPercent(share, 0).replace("-", "−");
/** A difference of two shares, such as +12.5. */
export const points: Format = (share) =>
  (100 * share)
    .toLocaleString("en", {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
      signDisplay: "exceptZero",
    })
    .replace("-", "−");
export const decimal: Format = (value) => formatScore(value, 2).replace("-", "−");

export const FORMATS: Record<Measure, Format> = {
  score: money,
  comparedScore: money,
  normalisedScore: percent,
  overReliance: percent,
  underReliance: percent,
  dip: formatCents,
  forwardPre: percent,
  forwardPost: percent,
  forwardGain: points,
  counterfactualPre: percent,
  counterfactualPost: percent,
  counterfactualGain: points,
};

/** Such as " after round 75", or nothing where the arms differ from the start. */
export const comparedRounds = ({ sharedRounds }: Results): string =>
  sharedRounds ? ` after round ${sharedRounds}` : "";

export function withInterval({ value, low, high, isTooFew }: Shown, format: Format): string {
  if (value === null) return "n/a";
  if (isTooFew) return `${format(value)} (too few people)`;
  if (low === null) return format(value);
  return `${format(value)} (${format(low)} to ${high === null ? "never" : format(high)})`;
}

/** What `withInterval` gives, with the interval in small type. */
export function stacked(words: string): TemplateResult {
  const [value, interval] = words.split(/ (?=\()/);
  return html`${value} <small>${interval}</small>`;
}
