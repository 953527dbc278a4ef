/** A study's currency, as `outlineStudy` gives it. */
export interface Money {
  /** An ISO 4217 code, or `"points"`. */
  currency: string;
  /** The digits of the minor unit: 2 for cents, 0 for yen and points. */
  decimals: number;
}

export interface MoneyOptions {
  /** A language tag. English by default. */
  language?: string;
  /** Whether a gain gets a plus. */
  signed?: boolean;
}

export const DOLLARS: Money = { currency: "USD", decimals: 2 };
export const POINTS: Money = { currency: "points", decimals: 0 };

/** Making a format costs far more than using one. */
const formats = new Map<string, Intl.NumberFormat>();

function formatOf({ currency, decimals }: Money, language: string): Intl.NumberFormat {
  const key = `${currency} ${decimals} ${language}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat(language, {
      ...(currency === "points" ? {} : { style: "currency", currency }),
      minimumFractionDigits: decimals,
      // A payoff may be a fraction of the minor unit.
      maximumFractionDigits: decimals + 2,
      signDisplay: "exceptZero",
    });
  formats.set(key, format);
  return format;
}

/** Writes an amount that is given in the minor unit, such as −$0.12 or 1,32 €. Points are a bare number. */
export function formatMoney(
  amount: number,
  money: Money,
  { language = "en", signed = false }: MoneyOptions = {},
): string {
  const signs: Partial<Record<string, string>> = { minusSign: "−", plusSign: signed ? "+" : "" };
  return formatOf(money, language)
    .formatToParts(amount / 10 ** money.decimals)
    .map(({ type, value }) => signs[type] ?? value)
    .join("");
}

/** A total, such as −$0.12. */
export const formatDollars = (cents: number): string => formatMoney(cents, DOLLARS);

/** A gain or a loss, such as +4¢. */
export const formatCents = (cents: number): string =>
  `${formatMoney(cents, POINTS, { signed: true })}¢`;
