import {
  CASE_NAMES,
  explain,
  type Explainer,
  type Explanation,
  takeRows,
} from "../../engine/index.js";
import { cellsOf } from "../../view/cells.js";
import type { CaseName } from "../../view/look.js";
import type { Trained } from "../live/experiment.js";
import type { ExplainedCase } from "./explanation.js";

const MOST_CANDIDATES = 60;

/** Both models' explanations of some held-out rows. */
export async function explainCases(
  [{ baseline, design }, update]: Trained,
  rows: number[],
  options: { method: Explainer; signal?: AbortSignal },
): Promise<ExplainedCase[]> {
  const table = await takeRows(baseline.split.test, rows, { signal: options.signal });
  const settings = { ...options, background: baseline.split.new, seed: design.seed };
  const [old, updated] = await Promise.all(
    [baseline.model, update.model].map((model) => explain(model, table, settings)),
  );
  return rows.map((_, at) => ({
    cells: Object.fromEntries(table.columns.map((column) => [column.name, cellsOf(column)(at)])),
    positive: `${design.label} = ${design.positive}`,
    models: [
      { title: "Old model", explanation: old?.[at] as Explanation },
      { title: "Update", explanation: updated?.[at] as Explanation },
    ],
  }));
}

/** Cases of one kind, those whose two explanations differ most first. */
export async function tellingCases(
  trained: Trained,
  kind: CaseName,
  options: { method: Explainer; signal: AbortSignal },
): Promise<ExplainedCase[]> {
  const { cases } = trained[1].scored;
  const ofKind = Array.from(cases, (_, row) => row).filter(
    (row) => CASE_NAMES[cases[row] ?? 0] === kind,
  );
  if (ofKind.length === 0) throw new Error(`The update has no case that is "${kind}".`);
  const gap = ({ models: [old, updated] }: ExplainedCase): number =>
    Object.entries(updated?.explanation.weights ?? {}).reduce(
      (sum, [name, weight]) => sum + Math.abs(weight - (old?.explanation.weights[name] ?? 0)),
      0,
    );
  return (await explainCases(trained, ofKind.slice(0, MOST_CANDIDATES), options)).sort(
    (a, b) => gap(b) - gap(a),
  );
}
