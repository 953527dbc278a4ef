import type { Audit, Goal, ModelRepair, RepairedPredictions } from "consonance";
import { type Cell, saveCsv, saveJson, tableRows } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { menu, numberField } from "../../shell/view.js";
import { COMBINATION_LABELS, METHOD_HINTS } from "../methods.js";
import type { Subject } from "./steps.js";

export const USUAL_GOAL = {
  compatibility: 0.99,
  confidence: 0.95,
  method: "margin",
} satisfies Goal;

const CONFIDENCES = [0.9, 0.95, 0.99].map((share) => [share, `${100 * share}%`] as const);

export function goalFields(host: { goal: Goal }, { trained }: Subject): TemplateResult {
  const { compatibility, confidence, method = "margin" } = host.goal;
  const change = (changes: Partial<Goal>): void => void (host.goal = { ...host.goal, ...changes });
  const methods = Object.entries(COMBINATION_LABELS).filter(([name]) => trained ?? name !== "gate");
  const target = (percent = 100 * USUAL_GOAL.compatibility): void =>
    change({ compatibility: Number((percent / 100).toFixed(9)) });
  return html`<div class="fields">
    ${numberField("Keep at least, in %", Number((100 * compatibility).toFixed(7)), target, "99", { isWhole: false })}
    ${menu("Confidence", CONFIDENCES, confidence, (confidence) => change({ confidence }))}
    ${menu("Method", methods, method, (method) => change({ method: method as Goal["method"] }))}
    <p class="small hint">${METHOD_HINTS[method]}</p>
  </div>`;
}

export function repairDownload(
  outcome: ModelRepair | RepairedPredictions | undefined,
  [{ table }, { byClass, positive }]: [Subject, Audit],
): TemplateResult | typeof nothing {
  if (!outcome?.lambda) return nothing;
  if ("model" in outcome) {
    const save = (): Promise<void> => saveJson("repaired-model.json", outcome.model);
    return html`<button @click=${save}>Download the repaired model</button>`;
  }
  const others = byClass.filter(({ name }) => name !== positive);
  const negative = others[0]?.name ?? `not ${positive}`;
  const of =
    (spell: (score: number) => Cell) =>
    (row: number): Cell => {
      const score = outcome.scores?.[row] ?? NaN;
      return Number.isNaN(score) ? null : spell(score);
    };
  const repaired = {
    repaired_score: of((score) => score),
    repaired_label: of((score) => (score > 0.5 ? positive : negative)),
  };
  const save = (): Promise<void> => saveCsv("repaired-predictions.csv", tableRows(table, repaired));
  return html`<button @click=${save}>Download the repaired predictions</button>`;
}
