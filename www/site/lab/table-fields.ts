// Controls for how a file is read and what its columns are, in both views of the lab.
import type { Column, ColumnKind, ReadOptions } from "consonance";
import { formatCount } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { menu, valueOf } from "../shell/view.js";

/** More of either would stall the page. */
const MOST_COLUMNS_LISTED = 48;
export const MOST_MENU_ITEMS = 500;

const KINDS: [ColumnKind, string][] = [
  ["number", "Number"],
  ["category", "Category"],
  ["ignored", "Ignore"],
];

/** A panel opens when a choice is needed, and stays open once it is made. */
export const open = (details?: Element): void => details?.setAttribute("open", "");

const matching = (columns: Column[], filter: string): Column[] =>
  columns.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));

export function columnMenu(
  title: string,
  columns: Column[],
  chosen: string | undefined,
  filter: string,
  onChoose: (name: string | undefined) => void,
): TemplateResult {
  const listed =
    columns.length > MOST_MENU_ITEMS
      ? matching(columns, filter).slice(0, MOST_MENU_ITEMS)
      : columns;
  const names = new Set([...listed.map(({ name }) => name), chosen]);
  const options = Array.from(names, (name) => [name, name ?? "Choose…"] as const);
  return menu(title, options, chosen, onChoose);
}

export function columnList(
  host: { columnFilter: string },
  columns: Column[],
  kinds: Record<string, ColumnKind>,
  onChange: (kinds: Record<string, ColumnKind>) => void,
): TemplateResult {
  const found = matching(columns, host.columnFilter);
  const item = ({ name, kind, missing }: Column): TemplateResult => {
    const chosen = Object.hasOwn(kinds, name) ? kinds[name] : kind;
    return html`<li>
      <span
        >${name}${missing ? html`<small>${formatCount(missing)} missing</small>` : nothing}</span
      >
      ${menu(`Use of ${name}`, KINDS, chosen, (kind = "ignored") => onChange({ ...kinds, [name]: kind }), { hideLabel: true })}
    </li>`;
  };
  const filter = html`<label class="field">
    <span
      >Find a column (${Math.min(found.length, MOST_COLUMNS_LISTED)} of
      ${formatCount(columns.length)} shown)</span
    >
    <input
      type="search"
      .value=${host.columnFilter}
      @input=${(event: Event) => (host.columnFilter = valueOf(event))}
    />
  </label>`;
  return html`${columns.length > MOST_COLUMNS_LISTED ? html`<div class="fields">${filter}</div>` : nothing}
    <ul class="columns">
      ${found.slice(0, MOST_COLUMNS_LISTED).map(item)}
    </ul>`;
}

export function readFields(
  read: ReadOptions,
  onChange: (read: ReadOptions) => void,
  more: unknown,
): TemplateResult {
  const option = <Key extends keyof ReadOptions>(
    label: string,
    key: Key,
    options: [ReadOptions[Key], string][],
  ): TemplateResult =>
    menu(label, [[undefined, "Detect"], ...options], read[key], (value) =>
      onChange({ ...read, [key]: value }),
    );
  const setMissing = (event: Event): void =>
    onChange({
      ...read,
      missing: valueOf(event)
        .split(",")
        .map((word) => word.trim())
        .filter(Boolean),
    });
  return html`<div class="fields">
    ${option("Delimiter", "delimiter", [
      [",", "Comma"],
      [";", "Semicolon"],
      ["\t", "Tab"],
      ["|", "Bar"],
    ])}
    ${option("Decimal mark", "decimal", [
      [".", "Point: 1.5"],
      [",", "Comma: 1,5"],
    ])}
    ${option("First row", "header", [
      [true, "Column names"],
      [false, "Data"],
    ])}
    <label class="field">
      <span>Words for missing</span>
      <input
        placeholder="unknown, -999"
        .value=${read.missing?.join(", ") ?? ""}
        @change=${setMissing}
      />
    </label>
    ${more}
  </div>`;
}
