import type { Feature } from "consonance";
import { drawingOf, DRAWINGS } from "consonance/elements";

export type Drawing = NonNullable<Feature["draw"]>;

export const isPictured = (as: Drawing["as"], value: string): boolean =>
  drawingOf({ name: as, values: [value] }) !== undefined;

/** A feature's `draw`, or what its English name implies. A value with no picture has "". */
export function currentDrawing(feature: Feature): Drawing | undefined {
  const implied = drawingOf(feature);
  return (
    feature.draw ?? (implied && { ...implied, values: implied.values.map((value) => value ?? "") })
  );
}

/** `draw` is left out where the feature's own words say the same. */
export function withDrawing({ name, values }: Feature, draw?: Drawing): Feature {
  const isImplied =
    draw?.as === name &&
    values.every((value, at) => draw.values[at] === (isPictured(draw.as, value) ? value : ""));
  return draw && !isImplied ? { name, values, draw } : { name, values };
}

/** What to do about the values that have no picture yet, if there are any. */
export function pictureAdvice(feature: Feature): string | undefined {
  const drawing = currentDrawing(feature);
  const bare = feature.values.filter((_, at) => !drawing?.values[at]);
  if (!drawing || bare.length === 0) return undefined;
  const named = bare.map((value) => `“${value}”`).join(", ");
  const count = DRAWINGS[drawing.as].length;
  if (feature.values.length <= count) return `choose a picture for ${named}`;
  const remedy = feature.draw ? ": remove a value, or change “Drawn as”" : "";
  return `there are only ${count} pictures, and none for ${named}${remedy}`;
}
