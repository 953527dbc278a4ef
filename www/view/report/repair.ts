// The part of a report that tells of a repair.
import { formatCount, formatScore } from "../format.js";
import type { Combination, Comparison, Overrule, Repair } from "../../engine/index.js";
import { formatShare } from "./figures.js";
import { type Content, type Markup, markup, table } from "./markup.js";

export type ReportedRepair = Repair & { overrule?: Overrule | null };

const NEEDS: Record<Combination, string> = {
  margin: "the old model’s answer",
  blend: "the old model’s probability",
  gate: "the old model’s answer and the gate",
};

/** Rounded outward, so that the rule as printed is no looser than the certified one. */
function serving({ above, below, positive, negative }: Overrule): Markup {
  const [high, low] = [Math.ceil(above * 1e6) / 1e6, Math.floor(below * 1e6) / 1e6];
  return markup`<p class="rule">Keep the old model’s answer, unless the new model’s score is above
    <b>${high}</b> (then answer “${positive}”) or below <b>${low}</b> (then answer “${negative}”).</p>`;
}

export function repair(outcome: ReportedRepair): Markup {
  const { summary, plain, repaired, overrule, method, lambda, notes, rows } = outcome;
  const small = notes.map((note) => markup` ${note}`);
  if (!repaired || !lambda)
    return markup`<p class="outcome">${summary}</p><p class="small">${small}</p>`;
  const share = (value: number | null): string => (value === null ? "n/a" : formatShare(value));
  const row = (name: string, update: Comparison): Content[] => [
    name,
    formatCount(update.counts.newlyWrong),
    formatShare(update.new.accuracy),
    formatCount(update.counts.fixed),
    ...[update, update.byClass.positive].map(({ compatibility }) => share(compatibility)),
    formatScore(update.new.auc),
  ];
  const headings = ["", "Newly wrong", "Accuracy", "Fixed", "Compatibility", "On positives", "AUC"];
  const old = [
    "Old model",
    "",
    formatShare(plain.old.accuracy),
    "",
    "",
    "",
    formatScore(plain.old.auc),
  ];
  return markup`<p class="outcome">${summary}</p>
    ${overrule && serving(overrule)}
    ${table("Before and after the repair", headings, [old, row("Plain update", plain), row("Repaired", repaired)])}
    <p class="small">The ${method} with λ = ${+lambda.toPrecision(4)}, on the ${formatCount(rows)} rows that
      chose it. It needs ${NEEDS[method]} at serving time, and its output is a decision score, not a
      calibrated risk.${small}</p>`;
}
