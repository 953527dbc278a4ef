import type { ArmFile, ShownExplanation, StudyFile } from "consonance";
import type { ExtraColumn } from "consonance/elements";

function explanationWords({
  reasons,
  weights = [],
  precision,
  hiddenConditions,
}: ShownExplanation): string {
  if (precision !== undefined) {
    const conditions = hiddenConditions
      ? [...reasons, `${hiddenConditions} on hidden columns`]
      : reasons;
    return `${conditions.join(" and ") || "always"}: precision ${precision}`;
  }
  return weights.map((weight, at) => `${reasons[at] ?? "the rest"} ${weight}`).join(", ");
}

/** Beside its cases, the study publishes its edits, whose values come from other rows, and its explanations. */
export function publicColumns({ cases, quiz, arms = [] }: StudyFile): ExtraColumn[] {
  const edit = (row: number): string => {
    const found = quiz?.counterfactual.find((each) => each.row === row);
    const changes = found?.values.flatMap((value, at) =>
      value === cases?.rows[row]?.values[at] ? [] : `${cases?.columns[at]} → ${value}`,
    );
    return changes ? `${changes.join(", ")}: ${found?.flips ? "flips" : "keeps"} the answer` : "";
  };
  const ofArm = ({ name, explanations = [] }: ArmFile): ExtraColumn[] => {
    const cell = (row: number): string =>
      explanations
        .filter((each) => each.row === row)
        .map(explanationWords)
        .join();
    return explanations.length ? [{ heading: `Explanation: ${name}`, cell }] : [];
  };
  return [{ heading: "Edit", cell: edit }, ...arms.flatMap(ofArm)];
}
