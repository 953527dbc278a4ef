import type { AnswerOptions, Table } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { filesButton, menu, numberField } from "../../shell/view.js";
import { current } from "../pipeline.js";
import { columnList, columnMenu, MOST_MENU_ITEMS, open, readFields } from "../table-fields.js";
import type { AuditSteps, FileChoices } from "./steps.js";

interface Host {
  files: File[];
  choices: FileChoices;
  columnFilter: string;
  add: (files: File[]) => void;
}

const OLD_NAME =
  /(?<![a-z])(old|before|prev(ious)?|baseline|current|champion|prod(uction)?)(?![a-z])/i;
const NEW_NAME = /(?<![a-z])(new|after|updated?|retrained|candidate|challenger)(?![a-z])/i;

/** The old model's file first, if the names say which that is: by a word, or by a number alone. */
export function oldestFirst(files: File[]): File[] | undefined {
  const age = ({ name }: File): number => Number(NEW_NAME.test(name)) - Number(OLD_NAME.test(name));
  const [a, b] = files;
  if (!a || !b) return files;
  const isVersioned = a.name.replace(/\d+/g, "0") === b.name.replace(/\d+/g, "0");
  const order =
    age(a) - age(b) || (isVersioned && a.name.localeCompare(b.name, "en", { numeric: true }));
  if (!order) return undefined;
  return order < 0 ? [a, b] : [b, a];
}

/** The wrong way round, an audit would give the opposite verdict. */
export function whichIsOld(files: File[], onChoose: (files: File[]) => void): TemplateResult {
  const option = (order: File[]): TemplateResult =>
    html`<button @click=${() => onChoose(order)}>${order[0]?.name}</button>`;
  return html`<div class="invitation" role="group" aria-labelledby="which-is-old">
    <p id="which-is-old" role="status">Which file is the <b>old</b> model’s?</p>
    <div class="actions">${[files, files.toReversed()].map(option)}</div>
  </div>`;
}

/** Shows what was decided about the files, and lets the visitor decide otherwise. */
export function filePanel(host: Host, steps: AuditSteps, needsAChoice: boolean): TemplateResult {
  const { files, choices } = host;
  const [old, updated] = files;
  const swap = (): void => {
    [host.files, host.choices] = [files.toReversed(), { read: choices.read, join: choices.join }];
  };
  const joined = current(steps.joined);
  const another = filesButton(updated ? "Other files" : "Another file", (more) => host.add(more));
  return html`<div class="data">
    <p class="files">
      ${
        updated
          ? html`<span>Old model <b>${old?.name}</b></span
              ><span>New model <b>${updated.name}</b></span> <button @click=${swap}>Swap</button>`
          : html`<b>${old?.name}</b>`
      }
      ${another}
    </p>
    <details ${ref(needsAChoice ? open : undefined)}>
      <summary>Columns, thresholds and reading</summary>
      <div class="fields">
        ${joinMenu(host, current(steps.tables))} ${answerFields(host, steps)}
      </div>
      ${readFields(choices.read ?? {}, (read) => (host.choices = { read }), nothing)}
      ${joined ? columnList(host, joined.table.columns, choices.kinds ?? {}, (kinds) => (host.choices = { ...choices, kinds })) : nothing}
    </details>
  </div>`;
}

function joinMenu(host: Host, [old, updated]: Table[] = []): TemplateResult | typeof nothing {
  if (!old || !updated) return nothing;
  const { read, join = {} } = host.choices;
  const others = new Set(updated.columns.map(({ name }) => name));
  const shared = old.columns.filter(({ name }) => others.has(name)).slice(0, MOST_MENU_ITEMS);
  const options: [string | true | undefined, string][] = [
    [undefined, "Detect"],
    ...shared.map(({ name }): [string, string] => [name, name]),
    [true, "Row order"],
  ];
  return menu("Join by", options, join.byRowOrder ? true : join.id, (by) => {
    host.choices = { read, join: by === true ? { byRowOrder: true } : { id: by } };
  });
}

function answerFields(host: Host, steps: AuditSteps): TemplateResult | typeof nothing {
  const joined = current(steps.joined);
  if (!joined) return nothing;
  const { answers = {} } = host.choices;
  const choose = (changes: AnswerOptions): void => {
    host.choices = { ...host.choices, answers: { ...answers, ...changes } };
  };
  const role = (title: string, key: "truth" | "old" | "new"): TemplateResult =>
    columnMenu(
      title,
      joined.table.columns,
      answers[key] ?? current(steps.audit)?.[1].columns[key] ?? joined.guess[key] ?? undefined,
      host.columnFilter,
      (name) => choose({ [key]: name, ...(key === "truth" && { positive: undefined }) }),
    );
  const threshold = (title: string, side: "old" | "new"): TemplateResult =>
    numberField(
      title,
      answers.thresholds?.[side],
      (value) => choose({ thresholds: { ...answers.thresholds, [side]: value } }),
      "0.5",
      { isWhole: false },
    );
  const classes = (current(steps.classes) ?? []).slice(0, MOST_MENU_ITEMS);
  const positives = [
    [undefined, "Detect"] as const,
    ...classes.map((name) => [name, name] as const),
  ];
  const hasStrays = answers.otherLabels ?? /other labels/.test(String(steps.audit.error));
  const strays = [
    [undefined, "Stop and list"],
    [true, "Count as wrong"],
  ] as const;
  return html`${role("Truth", "truth")} ${role("Old predictions", "old")}
  ${role("New predictions", "new")}
  ${menu<AnswerOptions["positive"]>("Scores are for", positives, answers.positive, (positive) => choose({ positive }))}
  ${threshold("Old threshold", "old")} ${threshold("New threshold", "new")}
  ${hasStrays ? menu<boolean | undefined>("Other labels", strays, answers.otherLabels, (otherLabels) => choose({ otherLabels })) : nothing}`;
}
