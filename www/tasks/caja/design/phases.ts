import {
  outlineStudy,
  type Payoff,
  type PhaseFile,
  type PhaseReport,
  type Update,
} from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { amountField, unitOf } from "../../../forms/amounts.js";
import { checkbox } from "../../../forms/index.js";
import { asNumber, type Form } from "../../../forms/form.js";
import { idOf, valueAt, withValue } from "../../../forms/paths.js";
import type { Money } from "../../../messages/money.js";
import type { DesignContext } from "../../design.js";

const DEFAULT_PAYOFF = (await outlineStudy({})).arms[0]?.payoff;

type UpdateKind = Exclude<Update, object> | "compatibility" | undefined;

const UPDATES: [UpdateKind, string][] = [
  ["same", "Same boundary"],
  ["compatible", "Compatible: no new errors"],
  ["incompatible", "Incompatible: all errors new"],
  ["compatibility", "A chosen compatibility"],
  ["subset", "Inside the old boundary"],
];

const PAYOFFS: Record<keyof Payoff, string> = {
  acceptRight: "Accept, he is right",
  acceptWrong: "Accept, he is wrong",
  computeRight: "Compute, he is right",
  computeWrong: "Compute, he is wrong",
};

const FOLDED = [
  "clauses",
  "literals",
  "errorInside",
  "errorOutside",
  "visible",
  "payoff",
  "announce",
] as const;

interface Phase {
  path: string;
  file: PhaseFile;
  /** All that a participant plays before it. */
  before: PhaseFile[];
  /** Its settings as the engine works them out. Unset while the game is impossible. */
  report?: PhaseReport;
  money: Money;
}

/** The phases listed at `path`, which follow `opening`. `reports` covers both. */
export function phaseList(
  { form, money, preview }: DesignContext,
  path: string,
  opening: PhaseFile[],
  reports: PhaseReport[] = [],
): TemplateResult {
  const files = (valueAt(form.study, path) as PhaseFile[] | undefined) ?? [];
  const editor = (file: PhaseFile, at: number): TemplateResult => {
    const before = [...opening, ...files.slice(0, at)];
    const phase = { path: `${path}[${at}]`, file, before, report: reports[before.length], money };
    const name = `phase ${before.length + 1}`;
    return html`<div
      id=${idOf(phase.path)}
      class="phase"
      role="group"
      aria-label=${name}
      @focusin=${() => preview({ screen: "game", stop: before.length })}
    >
      ${mainFields(form, phase)} ${form.faultsAt(phase.path)}
      ${foldedFields(form, phase, form.remove(path, at, name, { label: "Remove phase" }))}
    </div>`;
  };
  return html`<div id=${idOf(path)} class="phases">
    ${files.map(editor)} ${form.faultsAt(path)} ${form.add(path, "Add a phase", {})}
  </div>`;
}

function mainFields(form: Form, { path, file, before, report }: Phase): TemplateResult {
  const kind = typeof file.update === "object" ? "compatibility" : file.update;
  const choose = (kind: UpdateKind): void =>
    form.set(`${path}.update`, kind === "compatibility" ? { compatibility: 0.9 } : kind);
  // A change of rates alone is an update too.
  const updates = [
    [undefined, !kind && report?.update ? "Only the rates change" : "None"] as const,
    ...UPDATES,
  ];
  const target = `${path}.update.compatibility`;
  const store = (text: string): void => form.type(target, asNumber(text) ?? text);
  return html`<div class="entries">
    ${form.number(`${path}.rounds`, "Rounds", { placeholder: report?.rounds })}
    ${form.number(`${path}.accuracy`, "Accuracy", { placeholder: report?.accuracy })}
    ${before.length || kind ? form.menu(`${path}.update`, "Update", updates, kind, choose) : nothing}
    ${kind === "compatibility" ? form.number(target, "Compatibility", { store }) : nothing}
  </div>`;
}

/** What the phase sets among its folded fields, so that folding hides no difference between arms. */
function ownSettings({ file }: Phase): string {
  const { clauses, literals, errorInside, errorOutside, visible, payoff, announce } = file;
  const numbers = { clauses, literals, "error inside": errorInside, outside: errorOutside };
  return [
    ...Object.entries(numbers).map(([name, value]) => value !== undefined && `${name} ${value}`),
    visible && `${visible.length} features shown`,
    payoff && "own payoffs",
    announce && "announced",
  ]
    .filter(Boolean)
    .join(", ");
}

function foldedFields(form: Form, phase: Phase, remove: TemplateResult): TemplateResult {
  const { path, before, report } = phase;
  const number = (name: keyof PhaseFile, label: string, placeholder?: number): TemplateResult =>
    form.number(`${path}.${name}`, label, { placeholder });
  return form.more(
    html`Boundary and payoffs <span>${ownSettings(phase)}</span>`,
    FOLDED.map((name) => `${path}.${name}`),
    html`
      <p class="hint">
        The boundary is where Marvin errs. “Small and purple” is one clause of two literals; clauses
        are joined by “or”. The errors are his chances of being wrong on each side of it.
      </p>
      <div class="entries">
        ${number("clauses", "Clauses", report?.boundary.length)}
        ${number("literals", "Literals in each", report?.boundary[0]?.length)}
        ${number("errorInside", "Error inside", report?.errorInside)}
        ${number("errorOutside", "Error outside", report?.errorOutside)}
      </div>
      ${payoffFields(form, phase)} ${visibleFields(form, phase)}
      <div class="card-head">
        ${before.length ? form.check(`${path}.announce`, "Tell participants of this phase’s changes") : nothing}
        ${remove}
      </div>
    `,
  );
}

function payoffFields(form: Form, { path, file, before, money }: Phase): TemplateResult {
  // From the draft itself, since the engine has no answer while any field is impossible.
  const inherited = before.findLast(({ payoff }) => payoff)?.payoff ?? DEFAULT_PAYOFF;
  const field = ([name, label]: [string, string]): TemplateResult => {
    const key = name as keyof Payoff;
    // A payoff is inherited whole, so typing one amount writes out the others.
    const store = (text: string): void => {
      const payoff = { ...(file.payoff ?? inherited), [key]: asNumber(text) };
      const isEmpty = Object.values<unknown>(payoff).every((amount) => amount === undefined);
      const typed = withValue(form.study, `${path}.payoff`, isEmpty ? undefined : payoff);
      form.draft.edit(typed, `${path}.payoff.${key}`);
    };
    const placeholder = file.payoff ? undefined : inherited?.[key];
    return amountField(form, `${path}.payoff.${key}`, label, money, { placeholder, store });
  };
  return html`<fieldset id=${idOf(`${path}.payoff`)}>
    <legend>Payoffs in ${unitOf(money)}</legend>
    <div class="entries payoffs">${Object.entries(PAYOFFS).map(field)}</div>
    ${form.faultsAt(`${path}.payoff`)}
  </fieldset>`;
}

function visibleFields(form: Form, { path, file, before }: Phase): TemplateResult {
  const names = form.study.features.map(({ name }) => name);
  const inherited = before.findLast(({ visible }) => visible)?.visible ?? names;
  const shown = file.visible ?? inherited;
  const toggle = (name: string, isOn: boolean): void => {
    const chosen = names.filter((other) => (other === name ? isOn : shown.includes(other)));
    const isInherited = names.every((name) => chosen.includes(name) === inherited.includes(name));
    form.set(`${path}.visible`, isInherited ? undefined : chosen);
  };
  return html`<fieldset id=${idOf(`${path}.visible`)}>
    <legend>Features shown</legend>
    <div class="checks">
      ${names.map((name) => checkbox(name.trim() || "unnamed", shown.includes(name), (isOn) => toggle(name, isOn)))}
    </div>
    ${form.faultsAt(`${path}.visible`)}
  </fieldset>`;
}
