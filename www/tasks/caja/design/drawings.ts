import type { Feature } from "consonance";
import { drawingOf } from "consonance/elements";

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
  const isImplied = draw?.as === name && draw.values.every((value, at) => value === values[at]);
  return draw && !isImplied ? { name, values, draw } : { name, values };
}
