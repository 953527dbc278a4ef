import { csvFormatRow } from "d3-dsv";
import { html, type TemplateResult } from "lit";
import { cellsOf } from "../view/cells.js";
import type { Table } from "../engine/index.js";

export type Cell = string | number | boolean | null;

export function saveFile(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Not at once: some browsers start the download after the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const CELLS_PER_TASK = 30_000;

/** Saves rows, the header first. Text that a spreadsheet would run as a formula is quoted. */
export async function saveCsv(name: string, rows: Iterable<Cell[]>): Promise<void> {
  const asText = (cell: Cell): string =>
    typeof cell === "string" && /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : String(cell ?? "");
  const parts: Blob[] = [];
  let lines = "";
  let count = 0;
  for (const row of rows) {
    lines += `${csvFormatRow(row.map(asText))}\n`;
    count += row.length;
    if (count < CELLS_PER_TASK) continue;
    parts.push(new Blob([lines]));
    [lines, count] = ["", 0];
    await new Promise((resolve) => setTimeout(resolve));
  }
  saveFile(name, "text/csv", new Blob([...parts, lines]));
}

/** A table's header and rows, with any more columns after its own. */
export function* tableRows(
  { columns, rowCount }: Table,
  more: Record<string, (row: number) => Cell> = {},
): Iterable<Cell[]> {
  yield [...columns.map(({ name }) => name), ...Object.keys(more)];
  const readers = [...columns.map(cellsOf), ...Object.values(more)];
  for (let row = 0; row < rowCount; row++) yield readers.map((read) => read(row));
}

const PAINT = `display fill fill-opacity opacity stroke stroke-width stroke-opacity stroke-dasharray
  stroke-linecap stroke-linejoin paint-order font-family font-size font-weight text-anchor
  dominant-baseline`.split(/\s+/);

/** Saves a figure as it looks now. The page's styles do not travel, so they are written in. */
export function saveSvg(name: string, figure: SVGSVGElement): void {
  const copy = figure.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  figure.querySelectorAll("*").forEach((original, at) => {
    const style = getComputedStyle(original);
    for (const key of PAINT) copies[at]?.style.setProperty(key, style.getPropertyValue(key));
  });
  copy.style.colorScheme = getComputedStyle(figure).colorScheme;
  copy.style.background = getComputedStyle(figure).getPropertyValue("--surface");
  saveFile(name, "image/svg+xml", new XMLSerializer().serializeToString(copy));
}

/** The two buttons that go with every figure. */
export function downloads(
  name: string,
  figure: () => SVGSVGElement | null,
  rows: () => Iterable<Cell[]>,
): TemplateResult {
  const savePicture = (): void => {
    const svg = figure();
    if (svg) saveSvg(`${name}.svg`, svg);
  };
  return html`<div class="downloads">
    <button aria-label="Download ${name} as SVG" @click=${savePicture}>↓ SVG</button>
    <button aria-label="Download ${name} as CSV" @click=${() => saveCsv(`${name}.csv`, rows())}>
      ↓ CSV
    </button>
  </div>`;
}
