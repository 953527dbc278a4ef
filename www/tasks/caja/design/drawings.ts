import type { Feature } from "consonance";

export type Drawing = NonNullable<Feature["draw"]>;

export const PICTURES: Record<Drawing["as"], string[]> = {
  color: ["red", "blue", "green", "yellow", "purple"],
  shape: ["square", "circle", "rectangle"],
  size: ["small", "large"],
  texture: ["solid", "checkered"],
  fur: ["absent", "present"],
  horizontalPole: ["absent", "present"],
};

export const isPictured = (as: Drawing["as"], value: string): boolean =>
  PICTURES[as].includes(value);

/** A feature with no `draw` is drawn if it has one of the English names. */
export const impliedDrawing = ({ name, values }: Feature): Drawing | undefined =>
  Object.hasOwn(PICTURES, name) ? { as: name as Drawing["as"], values } : undefined;

export const drawingOf = (feature: Feature): Drawing | undefined =>
  feature.draw ?? impliedDrawing(feature);

/** `draw` is left out where the feature's own words say the same. */
export function withDrawing({ name, values }: Feature, draw?: Drawing): Feature {
  const isImplied = draw?.as === name && draw.values.every((value, at) => value === values[at]);
  return draw && !isImplied ? { name, values, draw } : { name, values };
}
