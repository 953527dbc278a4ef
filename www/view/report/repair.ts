// The part of a report that tells of a repair.
import { formatCount, formatPercent, formatScore } from "../format.js";
import type {
  ClassRepair,
  Combination,
  Repair,
  RepairGain,
  RepairScores,
  ServingRule,
} from "../../engine/index.js";
import { formatShare } from "./figures.js";
import { type Content, type Markup, markup, table } from "./markup.js";

export type ReportedRepair = Repair & { rule?: ServingRule | null };

export const MAX_CLASSES = 30;

const NEEDS: Record<Combination, string> = {
  margin: "the old model’s answer",
  blend: "the old model’s probabilities",
  gate: "the old model’s answer and the gate",
};

/** The numbers are printed whole, so the rule as read is the rule that was scored. */
function serving({ method, overrule, thresholds, lambdas, new: input }: ServingRule): Content {
  if (lambdas.every((lambda) => lambda === 0)) {
    return "Take the new model’s answer, or the old model’s where the new one gives none.";
  }
  if (overrule) {
    const { above, below, positive, negative } = overrule;
    return markup`Keep the old model’s answer, unless the new model’s score is above
      <b>${above}</b> (then answer “${positive}”) or below <b>${below}</b> (then answer “${negative}”).`;
  }
  const words =
    method === "margin"
      ? markup`Keep the old model’s answer, unless the new model finds its own at least <b>1 + λ</b>
          times as likely.`
      : input === "score"
        ? markup`Answer positive if <b>z₂ + λ·z₁</b> is above 0, where z₁ and z₂ are the old and the
            new model’s logits, less those of their thresholds, ${thresholds.old} and ${thresholds.new}.`
        : markup`Answer the class with the largest <b>p₂ + λ·p₁</b>, where p₁ and p₂ are the old and
            the new model’s probabilities.`;
  return markup`${words} Take the λ of the class that the old model answers.`;
}

function beforeAndAfter({ plain, repaired, gain }: Repair): Content {
  if (!repaired || !gain) return null;
  const { old, plain: before, repaired: after } = gain.balancedAccuracy;
  const row = (name: string, update: RepairScores, balanced: number): Content[] => [
    name,
    formatCount(update.counts.newlyWrong),
    formatShare(update.new.accuracy),
    formatShare(balanced),
    formatCount(update.counts.fixed),
    formatShare(update.compatibility),
    formatScore(update.new.auc),
  ];
  const { accuracy, auc } = plain.old;
  const rows = [
    ["", "Newly wrong", "Accuracy", "Balanced accuracy", "Fixed", "Compatibility", "AUC"],
    ["Old model", "", formatShare(accuracy), formatShare(old), "", "", formatScore(auc)],
    row("Plain update", plain, before),
    row("With the rule", repaired, after),
  ];
  const [headings = [], ...body] =
    plain.new.auc === null ? rows.map((cells) => cells.slice(0, -1)) : rows;
  return table("Before and after the repair", headings, body);
}

function classes({ byClass, eachClass }: Repair, hideClasses: boolean): Content {
  const kept = ({ plain }: ClassRepair): number => plain.compatibility ?? Infinity;
  const isLong = byClass.length > MAX_CLASSES;
  const shown = isLong
    ? [...byClass].sort((a, b) => kept(a) - kept(b)).slice(0, MAX_CLASSES)
    : byClass;
  const row = ({ name, lambda, bound, plain, repaired }: ClassRepair, at: number): Content[] => [
    hideClasses ? `Class ${at + 1}` : name,
    formatCount(plain.counts.stillRight + plain.counts.newlyWrong),
    formatShare(plain.compatibility),
    formatShare(repaired?.compatibility),
    lambda,
    bound === null ? "Not certified" : `At least ${formatShare(bound)}`,
  ];
  const headings = [
    "Class",
    "Old model right",
    "Plain update keeps",
    "Rule keeps",
    "λ",
    "Certified",
  ];
  const end = eachClass ? undefined : -1;
  return [
    table(
      "The repair in each class",
      headings.slice(0, end),
      shown.map((one, at) => row(one, at).slice(0, end)),
    ),
    isLong &&
      markup`<p class="small">These are the ${MAX_CLASSES} of ${formatCount(byClass.length)} classes in
        which the plain update keeps least.</p>`,
  ];
}

/** What certifying each class costs, against one λ for all. */
function price({ gain, singleLambda: single }: Repair): Content {
  if (!gain || !single) return null;
  const left = ({ kept, repaired }: RepairGain, name: string): string =>
    kept === null
      ? `${formatShare(repaired)} ${name}`
      : `${formatPercent(kept, 0)} of the gain in ${name}`;
  const [ours, theirs] = [gain, single.gain].map(
    ({ accuracy, balancedAccuracy }) =>
      `${left(accuracy, "accuracy")} and ${left(balancedAccuracy, "balanced accuracy")}`,
  );
  return markup`<p class="price">Protecting each class keeps ${ours}. Protecting only the overall
    compatibility would keep ${theirs}, and its worst class would keep
    ${formatShare(single.worstClass)} of the old model’s right answers.</p>`;
}

/** With `hideClasses`, it numbers the classes and leaves out the rule. */
export function repair(result: ReportedRepair, { hideClasses = false } = {}): Markup {
  const { summary, outcome, rule, method, notes, rows, plain, cluster } = result;
  const small = notes.map((note) => markup` ${note}`);
  const lead = markup`<p class="outcome">${summary}</p>`;
  if (outcome === "unchanged" || outcome === "too-few-rows") {
    return markup`${lead}<p class="small">${small}</p>`;
  }
  const clusters =
    plain.clusterCount && `, in ${formatCount(plain.clusterCount)} clusters by ${cluster}`;
  return markup`${lead}
    ${rule && !hideClasses && markup`<p class="rule">${serving(rule)}</p>`}
    ${beforeAndAfter(result)} ${classes(result, hideClasses)} ${price(result)}
    <p class="small">The ${method}, on the ${formatCount(rows)} rows that chose it${clusters}. It needs
      ${NEEDS[method]} at serving time, and its output is a decision, not a calibrated risk.${small}</p>`;
}
