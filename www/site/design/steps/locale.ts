import { LANGUAGES } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { menu } from "../../../forms/index.js";
import { templateLanguage } from "../../../messages/templates/procedure.js";
import { defaultsOf, isAtDefault, isEmptyAt } from "../defaults.js";
import type { DraftForm } from "../draft.js";

const names = new Intl.DisplayNames("en", { type: "currency" });
const COMMON_CURRENCIES = [
  "USD",
  "EUR",
  "GBP",
  "CHF",
  "CAD",
  "AUD",
  "CNY",
  "JPY",
  "INR",
  "MXN",
  "BRL",
];

const CURRENCIES = [
  ...COMMON_CURRENCIES.map((code) => [code, `${code}: ${names.of(code) ?? code}`] as const),
  ["points", "Points, with no money"] as const,
];

/** A menu's options, with the current value if it is none of them. */
const including = (
  options: (readonly [string, string])[],
  value: string,
): (readonly [string, string])[] =>
  options.some(([known]) => known === value) ? options : [...options, [value, `Other: ${value}`]];

export function localeFields(form: DraftForm): TemplateResult {
  const { language, currency } = form.study;
  const languages = LANGUAGES.map(({ tag, name }) => [tag, name] as const);
  const literal = (path: string, label: string, hint: string): TemplateResult =>
    form.text(path, label, { hint, isLiteral: true });
  return html`<div class="entries pairs">
      ${menu("Language", including(languages, language), language, (tag) => form.set("language", tag))}
      ${menu("Currency", including(CURRENCIES, currency), currency, (code) => form.set("currency", code))}
    </div>
    ${languageNote(form)}
    ${form.more(
      "Another language or currency",
      ["language", "currency"],
      html`<div class="entries pairs">
        ${literal("language", "Tag of the language", "Such as de-CH, or ar. For a language that is not listed, write the page’s own words under Texts.")}
        ${literal("currency", "Code of the currency", "Three capitals, such as SEK. Amounts keep their numbers; nothing is converted.")}
      </div>`,
    )}`;
}

function languageNote({ study, draft }: DraftForm): TemplateResult | typeof nothing {
  const own = defaultsOf(draft.design, study).filter(
    (each) => !isAtDefault(study, each) && !isEmptyAt(study, each.path),
  );
  const isTranslated = templateLanguage(study.language) !== "en";
  return html`<div role="status">
    ${isTranslated ? html`<p class="hint">The default texts and the page’s own words are model-translated. Have a fluent reader check them.</p>` : nothing}
    ${own.length ? html`<p class="hint">Your own wording stays as you wrote it, whatever the language: ${own.map(({ label }) => label).join(", ")}.</p>` : nothing}
  </div>`;
}
