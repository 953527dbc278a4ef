import type { Action, Cases, Feedback, Label, Literal, View } from "../../engine/index.js";
import { isColor, isDrawn } from "./object.js";

const sign = (amount: number): string => (amount < 0 ? "−" : "");

/** Making a format costs far more than using one. */
const formats = new Map<string, Intl.NumberFormat>();

function number(amount: number, least: number, most: number): string {
  const key = `${least} ${most}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat("en-US", { minimumFractionDigits: least, maximumFractionDigits: most });
  formats.set(key, format);
  return format.format(Math.abs(amount));
}

/** A total, such as −$0.12. */
export const dollars = (cents: number): string => `${sign(cents)}$${number(cents / 100, 2, 4)}`;

/** A gain or a loss, such as +4¢. */
export const change = (cents: number): string =>
  `${cents > 0 ? "+" : sign(cents)}${number(cents, 0, 2)}¢`;

export const percent = (share: number): string => `${number(share * 100, 0, 1)}%`;

export function adviceWords(advice: Label | null, cases?: Cases): string {
  if (advice === null) return "I have an answer.";
  if (cases) return advice === "positive" ? cases.positive : cases.negative;
  return advice === "defective" ? "It’s defective." : "It’s not defective.";
}

export const verdictWords = ({ adviceWasRight }: Feedback): string =>
  adviceWasRight ? "Marvin was right" : "Marvin was wrong";

export function outcomeWords(action: Action, { adviceWasRight }: Feedback): string {
  if (action === "accept") return "You accepted";
  return adviceWasRight ? "You computed" : "Good call";
}

/** All that a round shows, for a screen reader. */
export function roundWords(
  { round, rounds, features, object, advice }: View,
  cases?: Cases,
): string {
  const values = features.map((feature) => `${feature} ${object[feature] ?? ""}`).join(", ");
  return `Round ${round} of ${rounds}: ${values}. Marvin says: ${adviceWords(advice, cases)}`;
}

/** A clause as a plural noun, such as "large purple circles whose fur is present". */
function clauseWords(clause: Literal[]): string {
  const reads = ({ feature, value }: Literal): boolean =>
    feature === "color"
      ? isColor(value)
      : ["size", "texture", "shape"].includes(feature) && isDrawn(feature, value);
  const word = (name: string): string | undefined =>
    clause.find((literal) => literal.feature === name && reads(literal))?.value;
  const noun = [word("size"), word("texture"), word("color"), `${word("shape") ?? "object"}s`];
  const rest = clause
    .filter((literal) => !reads(literal))
    .map(({ feature, value }) => `whose ${feature} is ${value}`);
  return [...noun, rest.join(" and ")].filter(Boolean).join(" ");
}

export const boundaryWords = (boundary: Literal[][]): string =>
  boundary.map(clauseWords).join(", or ");
