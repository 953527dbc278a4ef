import { html, type TemplateResult } from "lit";
import { byMeasure, INTERVALS_NOTE, panel } from "../../forms/results/index.js";
import type { MeasureLabel } from "../../tasks/results.js";
import type { Analysed } from "./analysis.js";

/** The task's own labels, or else the name of every measure that the engine declares. */
export const comparedMeasures = ({
  open,
  results,
}: Analysed): Record<string, MeasureLabel | undefined> =>
  open.task.compared?.(results) ??
  Object.fromEntries(results.measures.map(({ name }) => [name, { label: name }]));

/** The task's own figures, or else one for each measure. */
export function findings(analysis: Analysed): TemplateResult {
  const { open, results } = analysis;
  if (open.task.findings) return open.task.findings(analysis);
  const labels = comparedMeasures(analysis);
  const panels = results.measures.map(({ name, description }) => {
    const { rows, format } = byMeasure(results, name);
    const title = labels[name]?.label ?? name;
    return panel(analysis, {
      name,
      title,
      note: description,
      rows,
      format: labels[name]?.format ?? format,
    });
  });
  return html`<section>
    <h2>How each arm did</h2>
    <p class="small">${INTERVALS_NOTE}</p>
    <div class="panels">${panels}</div>
  </section>`;
}
