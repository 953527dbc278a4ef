import type { Column, ColumnKind, ModelKind, ReadOptions } from "consonance";
import { formatCount, formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { fileButton, menu, numberField, valueOf } from "../shell/view.js";
import { current, type Labelled, type Pipeline } from "./pipeline.js";
import { MODEL_LABELS, type Settings, type TableChoices } from "./settings.js";
import { CREDITS } from "./sources.js";

interface Host {
  settings: Settings;
  file?: File;
  columnFilter: string;
  change: (changes: Partial<Settings>) => void;
}

/** More of either would stall the page. */
const MOST_COLUMNS_LISTED = 48;
const MOST_MENU_ITEMS = 500;

const KINDS: [ColumnKind, string][] = [
  ["number", "Number"],
  ["category", "Category"],
  ["ignored", "Ignore"],
];

/** The panel opens when a choice is needed, and stays open once it is made. */
const open = (details?: Element): void => details?.setAttribute("open", "");

/** Shows what was decided about the table, and lets the visitor decide otherwise. */
export function dataPanel(
  host: Host,
  pipeline: Pipeline,
  onFile: (file: File) => void,
): TemplateResult | typeof nothing {
  const { data, choices } = host.settings;
  const choose = (changes: TableChoices): void =>
    host.change({ choices: { ...choices, ...changes } });
  const table = current(pipeline.table);
  const file = data === "own" ? host.file : undefined;
  if (!table && !file && (data === "own" || data === "recidivism")) return nothing;

  const labelled = current(pipeline.labelled);
  const baseline = current(pipeline.experiment)?.plain.model;
  const notes = [
    ...(table?.notes ?? []),
    ...(current(pipeline.curves)?.notes ?? []),
    ...(baseline?.notes ?? []),
  ];
  const columns = table?.columns ?? [];
  const label = choices.label ?? columns.at(-1)?.name;
  const needsAChoice = pipeline.table.error !== undefined || labelled?.summary.positive === null;

  return html`<div class="data">
    <p class="small">
      ${data === "own" ? html`<b>${file?.name}</b> stays in your browser.` : CREDITS[data]}
    </p>
    <details ${ref(needsAChoice ? open : undefined)}>
      <summary><span>${labelled ? summaryOf(labelled) : "Label, columns and rows"}</span></summary>
      ${file ? readFields(choices.read ?? {}, (read) => host.change({ choices: { read } }), onFile) : nothing}
      ${
        table
          ? html`<div class="fields">
                ${guard([table, choices, host.columnFilter], () => labelMenu(columns, label, host.columnFilter, choose))}
                ${positiveMenu(labelled, choose)} ${protocolFields(host, pipeline, choose)}
              </div>
              ${columnList(
                host,
                columns.filter(({ name }) => name !== label),
                choose,
              )}`
          : nothing
      }
    </details>
    ${
      notes.length
        ? html`<ul class="notes small">
            ${[...new Set(notes)].map((note) => html`<li>${note}</li>`)}
          </ul>`
        : nothing
    }
  </div>`;
}

function summaryOf({ table, summary }: Labelled): TemplateResult {
  const { column, classes, positive, missing } = summary;
  const used = table.columns.filter(
    ({ name, kind }) => name !== column && kind !== "ignored",
  ).length;
  const share =
    (classes.find(({ name }) => name === positive)?.count ?? 0) / (table.rowCount - missing);
  return html`Predicting
    <b>${column}</b>
    ${positive === null ? nothing : html`= <b>${positive}</b> (${formatPercent(share, share < 0.01 ? 2 : 1)} of ${formatCount(table.rowCount - missing)} rows)`}
    from ${formatCount(used)} column${used === 1 ? "" : "s"}`;
}

const matching = (columns: Column[], filter: string): Column[] =>
  columns.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));

function labelMenu(
  columns: Column[],
  label: string | undefined,
  filter: string,
  choose: (changes: TableChoices) => void,
): TemplateResult {
  const listed =
    columns.length > MOST_MENU_ITEMS
      ? matching(columns, filter).slice(0, MOST_MENU_ITEMS)
      : columns;
  const names = new Set([...listed.map(({ name }) => name), label ?? ""]);
  const options = Array.from(names, (name) => [name, name] as const);
  return menu("Label", options, label, (label) => choose({ label, positive: undefined }));
}

function positiveMenu(
  labelled: Labelled | undefined,
  choose: (changes: TableChoices) => void,
): TemplateResult {
  const { classes = [], positive = null } = labelled?.summary ?? {};
  const commonest = classes.toSorted((a, b) => b.count - a.count).slice(0, MOST_MENU_ITEMS);
  const options = commonest.map(({ name, count }): [string | null, string] => [
    name,
    `${name} (${formatCount(count)})`,
  ]);
  if (positive === null) options.unshift([null, "Choose…"]);
  return menu("Positive class", options, positive, (name) =>
    choose({ positive: name ?? undefined }),
  );
}

function protocolFields(
  host: Host,
  pipeline: Pipeline,
  choose: (changes: TableChoices) => void,
): TemplateResult {
  const { choices, oldKind, seed } = host.settings;
  const split = current(pipeline.experiment)?.baseline.split;
  const kinds = [[undefined, "Same kind"], ...Object.entries(MODEL_LABELS)] as [
    ModelKind | undefined,
    string,
  ][];
  return html`
    ${menu("Old model", kinds, oldKind, (oldKind) => host.change({ oldKind }))}
    ${numberField("Old model’s rows", choices.oldRows, (oldRows) => choose({ oldRows }), String(split?.old.rowCount ?? ""))}
    ${numberField("Update’s rows", choices.newRows, (newRows) => choose({ newRows }), String(split?.new.rowCount ?? ""))}
    ${numberField("Seed", seed, (seed = 1) => host.change({ seed }))}
  `;
}

function columnList(
  host: Host,
  columns: Column[],
  choose: (changes: TableChoices) => void,
): TemplateResult {
  const { kinds = {} } = host.settings.choices;
  const found = matching(columns, host.columnFilter);
  const item = ({ name, kind, missing }: Column): TemplateResult => {
    const chosen = Object.hasOwn(kinds, name) ? kinds[name] : kind;
    return html`<li>
      <span
        >${name}${missing ? html`<small>${formatCount(missing)} missing</small>` : nothing}</span
      >
      ${menu(`Use of ${name}`, KINDS, chosen, (kind = "ignored") => choose({ kinds: { ...kinds, [name]: kind } }), { hideLabel: true })}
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

function readFields(
  read: ReadOptions,
  onChange: (read: ReadOptions) => void,
  onFile: (file: File) => void,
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
    ${fileButton("Another file", onFile)}
  </div>`;
}
