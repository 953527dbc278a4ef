import type { Study } from "consonance";
import { html, noChange, nothing, type TemplateResult } from "lit";
import { Directive, directive, type PropertyPart } from "lit/directive.js";
import { live } from "lit/directives/live.js";
import { menu, valueOf } from "../../forms/index.js";
import type { Draft } from "./draft.js";
import type { Fault } from "./faults.js";
import { idOf, outward, valueAt } from "./paths.js";

/** Leaves a box alone while it is being typed in, so that "0.0" is not tidied to "0". */
export const unlessTyping = directive(
  class extends Directive {
    override render(text: string): unknown {
      return live(text);
    }

    override update({ element }: PropertyPart, [text]: [string]): unknown {
      return element.matches(":focus") ? noChange : this.render(text);
    }
  },
);

export interface FieldOptions {
  hint?: unknown;
  placeholder?: string | number;
  /** Makes it a box of this many lines. */
  rows?: number;
  hideLabel?: boolean;
  /** What is shown in place of the stored value. */
  text?: string;
  /** Stores what was typed, in place of setting the field to it. */
  store?: (text: string) => void;
  inputmode?: "decimal" | "url";
}

interface Removal {
  label?: string;
  /** Mends whatever referred to the item. */
  after?: () => void;
}

/** What is no number is kept as it was typed, for the engine to refuse. */
export function asNumber(text: string): number | string | undefined {
  if (!text.trim()) return undefined;
  const number = Number(text.replace("−", "-"));
  return Number.isFinite(number) ? number : text;
}

/** Controls that are bound to the draft by path, each with the engine's faults beside it. */
export class Form {
  constructor(
    readonly draft: Draft,
    readonly faults: Fault[],
    /** Moves the focus to a field once the page shows it. */
    readonly goTo: (path: string) => void,
  ) {}

  get study(): Study {
    return this.draft.study;
  }

  hasFaultIn(...paths: string[]): boolean {
    return this.faults.some((fault) => outward(fault.path).some((path) => paths.includes(path)));
  }

  faultsAt(path: string): TemplateResult {
    const line = ({ message, isUnfilled }: Fault): TemplateResult =>
      html`<p class="fault ${isUnfilled ? "unfilled" : "impossible"}">${message}</p>`;
    const own = this.faults.filter((fault) => fault.path === path);
    return html`<div id="${idOf(path)}-faults" class="faults">${own.map(line)}</div>`;
  }

  text(path: string, label: string, options: FieldOptions = {}): TemplateResult {
    const { hint, rows, hideLabel, inputmode } = options;
    const { store = (text) => this.draft.set(path, text) } = options;
    const stored = valueAt(this.study, path) as string | number | undefined;
    const value = unlessTyping(options.text ?? String(stored ?? ""));
    const id = idOf(path);
    const notes = `${id}-faults${hint ? ` ${id}-hint` : ""}`;
    const fault = this.faults.find((fault) => fault.path === path);
    const isInvalid = fault?.isUnfilled === false;
    // What an empty line waits for is said inside it, which keeps a new form quiet.
    const isAwaited = fault?.isUnfilled && !rows && !stored;
    const { placeholder = isAwaited ? fault.message : nothing } = options;
    const input = (event: Event): void => store(valueOf(event));
    const box = rows
      ? html`<textarea
          id=${id}
          rows=${rows}
          placeholder=${placeholder}
          aria-describedby=${notes}
          aria-invalid=${isInvalid}
          .value=${value}
          @input=${input}
        ></textarea>`
      : html`<input
          id=${id}
          autocomplete="off"
          inputmode=${inputmode ?? nothing}
          placeholder=${placeholder}
          aria-describedby=${notes}
          aria-invalid=${isInvalid}
          .value=${value}
          @input=${input}
        />`;
    return html`<div class="entry ${isAwaited ? "awaited" : ""}">
      <label class="field">
        <span class=${hideLabel ? "visually-hidden" : nothing}>${label}</span>${box}
      </label>
      ${this.faultsAt(path)} ${hint ? html`<p id="${id}-hint" class="hint">${hint}</p>` : nothing}
    </div>`;
  }

  number(path: string, label: string, options: FieldOptions = {}): TemplateResult {
    const store = (text: string): void => this.draft.set(path, asNumber(text));
    return this.text(path, label, { inputmode: "decimal", store, ...options });
  }

  menu<Value>(
    path: string,
    label: string,
    options: readonly (readonly [Value, string])[],
    chosen = valueAt(this.study, path) as Value,
    store = (value: Value): void => this.draft.set(path, value),
  ): TemplateResult {
    return html`<div id=${idOf(path)} class="entry menu">
      ${menu(label, options, chosen, store)} ${this.faultsAt(path)}
    </div>`;
  }

  check(path: string, label: string): TemplateResult {
    const isOn = valueAt(this.study, path) === true;
    return html`<div id=${idOf(path)}>
      ${checkbox(label, isOn, (isOn) => this.draft.set(path, isOn))} ${this.faultsAt(path)}
    </div>`;
  }

  #list(path: string): unknown[] {
    return (valueAt(this.study, path) as unknown[] | undefined) ?? [];
  }

  /** The focus comes to the element with `id` once an item is removed. */
  add(
    path: string,
    label: string,
    item: unknown,
    id: unknown = idOf(`${path}.add`),
  ): TemplateResult {
    const add = (): void => {
      const list = this.#list(path);
      this.draft.set(path, [...list, item]);
      this.goTo(`${path}[${list.length}]`);
    };
    return html`<button id=${id} class="add" @click=${add}>${label}</button>`;
  }

  remove(
    path: string,
    at: number,
    what: string,
    { label = "Remove", after }: Removal = {},
  ): TemplateResult {
    const remove = (): void => {
      this.draft.set(path, this.#list(path).toSpliced(at, 1));
      after?.();
      this.goTo(`${path}.add`);
    };
    return html`<button class="quiet remove" aria-label="Remove ${what}" @click=${remove}>
      ${label}
    </button>`;
  }

  /** Fields that most studies leave alone. A fault among them is never folded away. */
  more(summary: unknown, paths: string[], fields: TemplateResult): TemplateResult {
    return html`<details class="more" .open=${this.hasFaultIn(...paths) ? live(true) : noChange}>
      <summary>${summary}</summary>
      ${fields}
    </details>`;
  }
}

export function checkbox(
  label: unknown,
  isOn: boolean,
  onChange: (isOn: boolean) => void,
): TemplateResult {
  const change = (event: Event): void => onChange((event.target as HTMLInputElement).checked);
  return html`<label class="check">
    <input type="checkbox" .checked=${live(isOn)} @change=${change} /><span>${label}</span>
  </label>`;
}
