import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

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

/** A number, or `undefined` while the box is empty. */
export function numberField(
  label: string,
  value: number | undefined,
  onChange: (value: number | undefined) => void,
  placeholder = "",
  { isWhole = true } = {},
): TemplateResult {
  const change = (event: Event): void =>
    onChange(valueOf(event) ? Number(valueOf(event)) : undefined);
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="number"
      min=${isWhole ? 0 : nothing}
      step=${isWhole ? 1 : "any"}
      placeholder=${placeholder}
      .value=${String(value ?? "")}
      @change=${change}
    />
  </label>`;
}

/** A text, or `undefined` while the box is empty. */
export function textField(
  label: string,
  value: string | undefined,
  onChange: (value: string | undefined) => void,
  placeholder = "",
): TemplateResult {
  return html`<label class="field">
    <span>${label}</span>
    <input
      placeholder=${placeholder}
      spellcheck="false"
      autocapitalize="off"
      .value=${value ?? ""}
      @change=${(event: Event) => onChange(valueOf(event).trim() || undefined)}
    />
  </label>`;
}

export function checkbox(
  label: string,
  isChecked: boolean,
  onChange: (isChecked: boolean) => void,
): TemplateResult {
  return html`<label class="check">
    <input type="checkbox" .checked=${live(isChecked)} @change=${() => onChange(!isChecked)} />
    ${label}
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
