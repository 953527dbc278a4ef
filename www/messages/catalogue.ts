// A catalogue maps keys to whole sentences with named parameters, as in "Round {round} of {rounds}".
// A text with {count} may have a form for each plural category: "facts.rounds.one" beside "facts.rounds".

export type Catalogue = Readonly<Record<string, string>>;

type PluralKey<Key extends string = string> = `${Key}.${Intl.LDMLPluralRule}`;

/** The keys that code asks for. Plural forms are chosen by `count`. */
export type KeyOf<English> = Exclude<keyof English & string, PluralKey>;

/** The same keys in another language, with that language's own plural forms. */
export type Translation<English> = Record<KeyOf<English>, string> &
  Partial<Record<PluralKey<KeyOf<English>>, string>>;

export type PlaceholdersOf<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | PlaceholdersOf<Rest>
  : never;

/** Literal text at the even positions, and the names of placeholders at the odd ones. */
export const splitText = (text: string): string[] => text.split(/\{([^{}]*)\}/);

export const placeholdersOf = (text: string): string[] => [
  ...new Set(splitText(text).filter((_, at) => at % 2 === 1)),
];

/** The key of which this is a plural form, or else the key itself. */
export const baseKey = (key: string): string => key.replace(/\.(zero|one|two|few|many)$/, "");

/** Later catalogues win. A text that is replaced takes its plural forms with it. */
export function merge(...catalogues: Catalogue[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const catalogue of catalogues) {
    for (const key of texts.keys()) if (Object.hasOwn(catalogue, baseKey(key))) texts.delete(key);
    for (const [key, text] of Object.entries(catalogue)) texts.set(key, text);
  }
  return texts;
}

/** The catalogue that a module exports, or none if there is no such module. */
export async function orNone(loading: Promise<unknown>): Promise<Catalogue | undefined> {
  try {
    return ((await loading) as { default: Catalogue }).default;
  } catch (error) {
    if ((error as { code?: string }).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}
