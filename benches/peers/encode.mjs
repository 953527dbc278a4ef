import { column, labels } from "../../pkg/index.node.js";

/** The matrix that a model's encoder makes of a table, so that the peers get the same numbers. */
export async function encodeForPeers(table, model) {
  const inputs = [];
  for (const { name, kind, mean, sd, levels, flagsMissing } of model.encoder.columns) {
    const values = Array.from(await column(table, name));
    const isMissing = (value) => value === null || Number.isNaN(value);
    if (kind === "number")
      inputs.push((row) => (isMissing(values[row]) ? 0 : (values[row] - mean) / sd));
    else inputs.push(...levels.map((level) => (row) => values[row] === level));
    if (flagsMissing) inputs.push((row) => isMissing(values[row]));
  }
  const width = inputs.length;
  const cells = new Float32Array(table.rowCount * width);
  for (let at = 0; at < cells.length; at++) cells[at] = inputs[at % width](Math.floor(at / width));
  return { cells, width, truth: await labels(table, model) };
}
