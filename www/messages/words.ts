import { messageOf } from "./errors.js";
import { type KeyOf, type PlaceholdersOf, splitText } from "./catalogue.js";
import { directionOf } from "./languages.js";
import { DOLLARS, formatMoney, type Money, POINTS } from "./money.js";
import type shared from "./shared/en.js";

/** The shared catalogue's keys and placeholders. A task adds its own: `Shared & typeof en`. */
export type Shared = typeof shared;

type Values = Record<string, string | number>;
type ValuesFor<Text> = Record<PlaceholdersOf<Text>, string | number>;
type Wrap = (text: string, name: string) => unknown;

/** The keys of the texts that have no placeholder. */
export type PlainKey<English> = {
  [Key in KeyOf<English>]: [PlaceholdersOf<English[Key]>] extends [never] ? Key : never;
}[KeyOf<English>];

/** Unicode's first strong isolate and its end: a Latin name or a number then cannot reorder a sentence. */
const ISOLATES = { ltr: ["", ""], rtl: ["\u2068", "\u2069"] };

/** A study's texts, numbers and money in its language. */
export class Words<Own = unknown> {
  readonly dir: "ltr" | "rtl";
  readonly #plurals: Intl.PluralRules;
  readonly #numbers: Intl.NumberFormat;
  readonly #percents: Intl.NumberFormat;

  constructor(
    readonly language: string,
    private readonly texts: ReadonlyMap<string, string>,
    private readonly currency: Money = DOLLARS,
  ) {
    this.dir = directionOf(language);
    this.#plurals = new Intl.PluralRules(language);
    this.#numbers = new Intl.NumberFormat(language);
    this.#percents = new Intl.NumberFormat(language, {
      style: "percent",
      maximumFractionDigits: 1,
    });
  }

  text(key: PlainKey<Shared> | PlainKey<Own>): string;
  text<Key extends KeyOf<Shared>>(key: Key, values: ValuesFor<Shared[Key]>): string;
  text<Key extends KeyOf<Own>>(key: Key, values: ValuesFor<Own[Key]>): string;
  text(key: string, values: Values = {}): string {
    return this.#fill(key, values, (text) => text).join("");
  }

  /** A text for a template, in which `wrap` may mark each value up. */
  parts<Key extends KeyOf<Shared>>(key: Key, values: ValuesFor<Shared[Key]>, wrap: Wrap): unknown[];
  parts<Key extends KeyOf<Own>>(key: Key, values: ValuesFor<Own[Key]>, wrap: Wrap): unknown[];
  parts(key: string, values: Values, wrap: Wrap): unknown[] {
    return this.#fill(key, values, wrap);
  }

  /** The text of a key that is made from data, if there is one. */
  lookUp(key: string): string | undefined {
    return this.texts.get(key);
  }

  number(value: number): string {
    return this.#numbers.format(value);
  }

  /** With a plus or a minus. */
  signed(value: number): string {
    return formatMoney(value, POINTS, { language: this.language, signed: true });
  }

  percent(share: number): string {
    return this.#percents.format(share);
  }

  /** An amount in the minor unit. Points are a bare number, as on a scoreboard or an axis. */
  shortMoney(amount: number, { signed = false } = {}): string {
    return formatMoney(amount, this.currency, { language: this.language, signed });
  }

  /** The same for a sentence, where points are named. */
  money(amount: number): string {
    const figure = this.shortMoney(amount);
    if (this.currency.currency !== "points") return figure;
    return this.#fill("money.points", { count: amount }, () => figure).join("");
  }

  list(items: string[], options: Intl.ListFormatOptions = {}): string {
    return new Intl.ListFormat(this.language, options).format(items);
  }

  /** An error's own message is English, so only an English page shows it. */
  detailOf(error: unknown): string | undefined {
    if (new Intl.Locale(this.language).language !== "en") return undefined;
    return messageOf(error);
  }

  #fill(key: string, values: Values, wrap: Wrap): unknown[] {
    const { count } = values;
    const form = typeof count === "number" ? `${key}.${this.#plurals.select(count)}` : key;
    const [open, close] = ISOLATES[this.dir];
    return splitText(this.texts.get(form) ?? this.texts.get(key) ?? key).flatMap((part, at) => {
      if (at % 2 === 0) return [part];
      const value = Object.hasOwn(values, part) ? values[part] : undefined;
      if (value === undefined) return [`{${part}}`];
      return [open, wrap(typeof value === "number" ? this.number(value) : value, part), close];
    });
  }
}
