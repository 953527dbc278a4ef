import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { unlessTyping } from "./typing.js";

export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

/** A row of radio buttons. */
export function choice<Value extends string>(
  legend: string,
  options: Partial<Record<Value, string>>,
  chosen: Value,
  onChoose: (value: Value) => void,
): TemplateResult {
  const option = ([value, label]: [string, unknown]): TemplateResult =>
    html`<label>
      <input
        type="radio"
        name=${legend}
        .checked=${live(value === chosen)}
        @change=${() => onChoose(value as Value)}
      />
      <span>${label}</span>
    </label>`;
  return html`<fieldset class="choice">
    <legend>${legend}</legend>
    <div>${Object.entries(options).map(option)}</div>
  </fieldset>`;
}

/** A menu of `[value, label]` pairs. Values need not be strings. */
export function menu<Value>(
  label: string,
  options: readonly (readonly [Value, string])[],
  chosen: Value,
  onChoose: (value: Value) => void,
  { hideLabel = false } = {},
): TemplateResult {
  const choose = (event: Event): void => {
    const option = options[(event.target as HTMLSelectElement).selectedIndex];
    if (option) onChoose(option[0]);
  };
  return html`<label class="field">
    <span class=${hideLabel ? "visually-hidden" : nothing}>${label}</span>
    <select @change=${choose}>
      ${options.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

export interface InputOptions {
  id?: string;
  placeholder?: string | number;
  /** Makes it a box of this many lines. */
  rows?: number;
  hideLabel?: boolean;
  inputmode?: "decimal" | "url";
  /** Shown in the box, after what is typed. */
  unit?: string;
  /** Makes it a number box. */
  number?: { min?: number; step?: number | "any" };
  /** The ids of its hint and its faults. */
  describedBy?: string;
  isInvalid?: boolean;
  isRequired?: boolean;
  isDisabled?: boolean;
  /** For names and codes, which the browser should neither check nor capitalise. */
  isLiteral?: boolean;
  /** Reports the text when the box is left or Enter is pressed, not at every key. */
  isLazy?: boolean;
}

/** A labelled box. Every other text or number field is made of this one. */
export function inputField(
  label: unknown,
  text: string,
  onText: (text: string) => void,
  options: InputOptions = {},
): TemplateResult {
  const { id = nothing, placeholder = nothing, describedBy = nothing } = options;
  const { rows, number, isInvalid = nothing, isLiteral, isLazy } = options;
  const value = isLazy ? text : unlessTyping(text);
  const report = (event: Event): void => onText(valueOf(event));
  const [onInput, onChange] = isLazy ? [nothing, report] : [report, nothing];
  const box = rows
    ? html`<textarea
        id=${id}
        rows=${rows}
        dir="auto"
        placeholder=${placeholder}
        aria-describedby=${describedBy}
        aria-invalid=${isInvalid}
        ?required=${options.isRequired}
        ?disabled=${options.isDisabled}
        .value=${value}
        @input=${onInput}
        @change=${onChange}
      ></textarea>`
    : html`<input
        id=${id}
        type=${number ? "number" : nothing}
        min=${number?.min ?? nothing}
        step=${number?.step ?? nothing}
        inputmode=${options.inputmode ?? nothing}
        autocomplete="off"
        spellcheck=${isLiteral ? "false" : nothing}
        autocapitalize=${isLiteral ? "off" : nothing}
        placeholder=${placeholder}
        aria-describedby=${describedBy}
        aria-invalid=${isInvalid}
        ?required=${options.isRequired}
        ?disabled=${options.isDisabled}
        .value=${value}
        @input=${onInput}
        @change=${onChange}
      />`;
  return html`<label class="field">
    <span class=${options.hideLabel ? "visually-hidden" : nothing}>${label}</span
    >${options.unit ? html`<div class="with-unit">${box}<span>${options.unit}</span></div>` : box}
  </label>`;
}

/** A number, or `undefined` while the box is empty. */
export function numberField(
  label: string,
  value: number | undefined,
  onChange: (value: number | undefined) => void,
  placeholder = "",
  { isWhole = true } = {},
): TemplateResult {
  const report = (text: string): void => onChange(text ? Number(text) : undefined);
  const number = isWhole ? { min: 0, step: 1 } : { step: "any" as const };
  return inputField(label, String(value ?? ""), report, { placeholder, number, isLazy: true });
}

/** A name, or `undefined` while the box is empty. */
export function textField(
  label: string,
  value: string | undefined,
  onChange: (value: string | undefined) => void,
  placeholder = "",
): TemplateResult {
  const report = (text: string): void => onChange(text.trim() || undefined);
  return inputField(label, value ?? "", report, { placeholder, isLiteral: true, isLazy: true });
}

/** `shown` is the value in words. */
export function slider(
  label: string,
  value: number,
  onSlide: (value: number) => void,
  { min = 0, max, step = 1, shown }: { min?: number; max: number; step?: number; shown: string },
): TemplateResult {
  return html`<label class="field dial">
    <span>${label} <b>${shown}</b></span>
    <input
      type="range"
      min=${min}
      max=${max}
      step=${step}
      .value=${live(String(value))}
      @input=${(event: Event) => onSlide(Number(valueOf(event)))}
    />
  </label>`;
}

export function checkbox(
  label: unknown,
  isChecked: boolean,
  onChange: (isChecked: boolean) => void,
  { isDisabled = false } = {},
): TemplateResult {
  return html`<label class="check">
    <input
      type="checkbox"
      .checked=${live(isChecked)}
      ?disabled=${isDisabled}
      @change=${(event: Event) => onChange((event.target as HTMLInputElement).checked)}
    />
    <span>${label}</span>
  </label>`;
}

export function filesButton(
  label: unknown,
  onFiles: (files: File[]) => void,
  { multiple = true, folder = false, accept = "" } = {},
): TemplateResult {
  const choose = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Emptied, so that a file can be mended and chosen again.
    input.value = "";
    if (files.length) onFiles(files);
  };
  return html`<label class="button"
    >${label}<input
      class="visually-hidden"
      type="file"
      accept=${accept || nothing}
      ?multiple=${multiple}
      ?webkitdirectory=${folder}
      @change=${choose}
  /></label>`;
}

export function fileButton(
  label: string,
  onFile: (file: File) => void,
  accept = "",
): TemplateResult {
  return filesButton(label, (files) => files.forEach(onFile), { multiple: false, accept });
}
