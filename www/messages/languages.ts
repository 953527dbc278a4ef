export interface Language {
  tag: string;
  /** In the language itself. */
  name: string;
  /** Written by a language model, and checked by no native speaker. */
  isModelTranslated: boolean;
}

/** The languages in which a participant's words ship. */
export const LANGUAGES: readonly Language[] = [
  { tag: "en", name: "English", isModelTranslated: false },
  { tag: "de", name: "Deutsch", isModelTranslated: true },
  { tag: "fr", name: "Français", isModelTranslated: true },
  { tag: "es", name: "Español", isModelTranslated: true },
  { tag: "zh", name: "简体中文", isModelTranslated: true },
];

const RIGHT_TO_LEFT_SCRIPTS = ["Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa"];

/** The tag with its likely script filled in, or `undefined` if it is no language tag. */
export function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}

/** The shipped language that serves a tag: "de" for "de-AT", but none for "zh-TW", whose script differs. */
export function shippedLanguage(tag: string): Language | undefined {
  const wanted = localeOf(tag);
  return LANGUAGES.find(
    (shipped) =>
      shipped.tag === wanted?.language && localeOf(shipped.tag)?.script === wanted.script,
  );
}

export const directionOf = (tag: string): "ltr" | "rtl" =>
  RIGHT_TO_LEFT_SCRIPTS.includes(localeOf(tag)?.script ?? "") ? "rtl" : "ltr";
