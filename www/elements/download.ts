import { csvFormatValue } from "d3-dsv";
import { html, type TemplateResult } from "lit";
import { cellsOf } from "../view/cells.js";
import { escapeFormulas, type Table } from "../engine/index.js";
import { nextTask } from "./next-task.js";

export type Cell = string | number | boolean | null;

export function saveFile(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Not at once: some browsers start the download after the click returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const LETTERS_PER_TASK = 200_000;

/** Saves a text of any length without holding the page up. */
async function savePieces(
  name: string,
  type: string,
  pieces: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const parts: Blob[] = [];
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    if (text.length < LETTERS_PER_TASK) continue;
    parts.push(new Blob([text]));
    text = "";
    await nextTask();
  }
  saveFile(name, type, new Blob([...parts, text]));
}

const CELLS_PER_PIECE = 10_000;

async function csvLines(rows: Cell[][]): Promise<string> {
  // Each text crosses into wasm once, however often a category repeats it.
  const texts = [...new Set(rows.flat().filter((cell) => typeof cell === "string"))];
  const escaped = (await escapeFormulas(texts)).map((text) => csvFormatValue(text));
  const fields = new Map<Cell, string | undefined>(texts.map((text, at) => [text, escaped[at]]));
  const field = (cell: Cell): Cell | undefined =>
    typeof cell === "string" ? fields.get(cell) : cell;
  return rows.map((row) => `${row.map(field).join()}\n`).join("");
}

async function* csvPieces(rows: Iterable<Cell[]>): AsyncIterable<string> {
  let batch: Cell[][] = [];
  for (const row of rows) {
    if (batch.push(row) * row.length < CELLS_PER_PIECE) continue;
    yield csvLines(batch);
    batch = [];
  }
  yield csvLines(batch);
}

/** Saves rows, the header first. Text that a spreadsheet would run as a formula is quoted. */
export const saveCsv = (name: string, rows: Iterable<Cell[]>): Promise<void> =>
  savePieces(name, "text/csv", csvPieces(rows));

/** What `JSON.stringify` gives for plain data, with each item of a list of objects apart. */
function* jsonPieces(value: unknown): Iterable<string> {
  if (Array.isArray(value) && typeof value[0] === "object") {
    for (const [at, item] of value.entries()) yield `${at ? "," : "["}${JSON.stringify(item)}`;
    yield "]";
  } else if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    yield "{";
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [at, [key, field]] of fields.entries()) {
      yield `${at ? "," : ""}${JSON.stringify(key)}:`;
      yield* jsonPieces(field);
    }
    yield "}";
  } else yield JSON.stringify(value);
}

/** Saves plain data, such as a model, which may run to tens of megabytes. */
export const saveJson = (name: string, value: unknown): Promise<void> =>
  savePieces(name, "application/json", jsonPieces(value));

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

/** A mixed colour computes to `color(srgb …)`, which older browsers and drawing programs paint black. */
const asRgb = (value: string): string =>
  value.replace(
    /^color\(srgb (\S+ \S+ [^\s)]+)/,
    (_, channels: string) =>
      `rgb(${channels
        .split(" ")
        .map((share) => Math.round(255 * Number(share)))
        .join(" ")}`,
  );

/** Saves a figure as it looks now. The page's styles do not travel, so they are written in. */
function saveSvg(name: string, figure: SVGSVGElement): void {
  const copy = figure.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  figure.querySelectorAll("*").forEach((original, at) => {
    const style = getComputedStyle(original);
    for (const key of PAINT) copies[at]?.style.setProperty(key, asRgb(style.getPropertyValue(key)));
  });
  // Read through a property, since the variable itself holds the colours of both themes.
  figure.style.setProperty("flood-color", "var(--surface)");
  copy.style.background = getComputedStyle(figure).floodColor;
  figure.style.removeProperty("flood-color");
  saveFile(name, "image/svg+xml", new XMLSerializer().serializeToString(copy));
}

/** The two buttons that go with every figure. */
export function downloads(
  name: string,
  figure: () => SVGSVGElement | null,
  rows: () => Iterable<Cell[]> | Promise<Iterable<Cell[]>>,
  label = (format: string): string => `Download ${name} as ${format}`,
): TemplateResult {
  const savePicture = (): void => {
    const svg = figure();
    if (svg) saveSvg(`${name}.svg`, svg);
  };
  return html`<div class="downloads">
    <button aria-label=${label("SVG")} @click=${savePicture}>↓ SVG</button>
    <button aria-label=${label("CSV")} @click=${async () => saveCsv(`${name}.csv`, await rows())}>
      ↓ CSV
    </button>
  </div>`;
}
