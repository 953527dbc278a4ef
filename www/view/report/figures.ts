// The scores that a report lists, with their names and formats.
import type { Audit, ClassScores, Subset } from "../../engine/index.js";
import { formatPercent, formatScore, formatSigned } from "../format.js";

export interface Figure {
  key: string;
  name: string;
  meaning: string;
  value: number | null;
  interval?: [number, number];
  reason?: string;
  format: (value: number) => string;
}

/** With as many decimals as it takes not to pass for 0% or 100%. */
export function formatShare(share: number | null = null): string {
  if (share === null) return formatPercent(share);
  const nearestEnd = 100 * Math.min(share, 1 - share);
  const needed = nearestEnd > 0 ? Math.ceil(-Math.log10(nearestEnd)) : 0;
  return formatPercent(share, Math.min(6, Math.max(1, needed)));
}

const formatPoints = (change: number): string => formatSigned(100 * change, 2);
const formatGain = (change: number): string => formatSigned(change, 3);
const formatP = (p: number): string => (p < 0.001 ? "< 0.001" : formatScore(p));

type Spec = [key: string, name: string, meaning: string, format: Figure["format"]];

const OF_COUNTS: Spec[] = [
  ["compatibility", "Compatibility", "The old model’s right answers that are kept", formatShare],
  [
    "errorCompatibility",
    "Error compatibility",
    "The new model’s errors that are not new",
    formatShare,
  ],
  ["negativeFlipRate", "Negative flip rate", "The rows that are newly wrong", formatShare],
  ["oldAccuracy", "Old accuracy", "", formatShare],
  ["newAccuracy", "New accuracy", "", formatShare],
  ["accuracyChange", "Change, in points", "", formatPoints],
  ["mcnemarP", "McNemar’s p", "The chance of so large a change between equal models", formatP],
];

const OF_SCORES: Spec[] = [
  ["rankCompatibility", "Rank compatibility", "The pairs ordered right that stay so", formatShare],
  ["oldAuc", "Old AUC", "", formatScore],
  ["newAuc", "New AUC", "", formatScore],
  ["aucChange", "Change in AUC", "", formatGain],
];

function figures(specs: Spec[], source: Subset): Figure[] {
  const values = source as unknown as Record<string, number | null>;
  return specs.map(([key, name, meaning, format]) => {
    const [interval, reason] = [source.intervals[key], source.reasons[key]];
    return { key, name, meaning, format, value: values[key] ?? null, interval, reason };
  });
}

export const figuresOfCounts = (subset: Subset): Figure[] => figures(OF_COUNTS, subset);

/** None if both models give labels. */
export function figuresOfScores(audit: Audit): Figure[] {
  const reasons = { oldAuc: audit.old.reasons.auc ?? "", newAuc: audit.new.reasons.auc ?? "" };
  const aucs = { oldAuc: audit.old.auc, newAuc: audit.new.auc };
  const source = { ...audit, ...aucs, reasons: { ...audit.reasons, ...reasons } };
  return audit.positive === null ? [] : figures(OF_SCORES, source);
}

export const RETRIEVAL = [
  ["recall", "Recall"],
  ["precision", "Precision"],
  ["f1", "F1"],
] as const;

/** Such as `91.0% → 4.0%`. */
export const beforeAndAfter = (scores: ClassScores, key: keyof ClassScores["old"]): string =>
  [scores.old[key], scores.new[key]].map((value) => formatShare(value)).join(" → ");
