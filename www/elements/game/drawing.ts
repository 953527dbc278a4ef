import type { Feature } from "../../engine/index.js";

/** The value of each visible feature. */
export type GameObject = Record<string, string>;

export type Aspect = NonNullable<Feature["draw"]>["as"];

/** The drawn value of each aspect that an object has. */
export type Picture = Partial<Record<Aspect, string>>;

// Calmer than CSS's own, and chosen to differ in lightness as well as in hue.
export const COLORS = new Map([
  ["red", "#e2566b"],
  ["blue", "#2f5fd0"],
  ["green", "#58b577"],
  ["yellow", "#f4c542"],
  ["purple", "#7657c8"],
]);

/** The values that can be drawn, for each `draw.as`. A colour may also be any CSS name or hex code. */
export const DRAWINGS: Record<Aspect, string[]> = {
  color: [...COLORS.keys()],
  shape: ["square", "circle", "rectangle"],
  size: ["small", "large"],
  texture: ["solid", "checkered"],
  fur: ["present", "absent"],
  horizontalPole: ["present", "absent"],
};

export const isAspect = (name: string): name is Aspect => Object.hasOwn(DRAWINGS, name);

/**
 * Whether a value is meant as the English word, whatever its feature is called. The spelling
 * alone cannot tell: "red" is also Spanish for a network.
 */
export const isBuiltIn = ({ name, values, draw }: Feature, value: string): boolean =>
  isAspect(name) ||
  draw?.values[values.indexOf(value)] === value ||
  Object.values(DRAWINGS).some((known) => values.every((each) => known.includes(each)));

/** Only a name or a hex code: anything longer could refer to a file. */
const isColor = (value: string): boolean =>
  /^(#[\da-f]+|[a-z]+)$/i.test(value) && CSS.supports("color", value);

/**
 * How a feature is drawn: by its `draw`, or else by its English name and values. A value that
 * cannot be drawn is `undefined`, and so is the whole if none can.
 */
export function drawingOf({
  name,
  values,
  draw,
}: Feature): { as: Aspect; values: (string | undefined)[] } | undefined {
  const as = draw?.as ?? name;
  if (!isAspect(as)) return undefined;
  const drawn = (draw?.values ?? values).map((value) =>
    (as === "color" ? isColor(value) : DRAWINGS[as].includes(value)) ? value : undefined,
  );
  return drawn.some(Boolean) ? { as, values: drawn } : undefined;
}

export interface Appearance {
  /** Missing where it would be a grey lump that hides what matters. Text then takes its place. */
  picture?: Picture;
  /** For each feature that the picture shows, the aspect that it takes. */
  aspects: Map<string, Aspect>;
  /** Whether some feature is left to text. */
  isPartial: boolean;
}

export function appearanceOf(features: Feature[], object: GameObject): Appearance {
  const visible = features.filter(({ name }) => Object.hasOwn(object, name));
  const picture: Picture = {};
  const aspects = new Map<string, Aspect>();
  // An aspect shows one feature, and a `draw` has the first claim.
  for (const feature of [...visible.filter(({ draw }) => draw), ...visible]) {
    const drawing = drawingOf(feature);
    const value = drawing?.values[feature.values.indexOf(object[feature.name] ?? "")];
    if (!drawing || value === undefined || drawing.as in picture) continue;
    picture[drawing.as] = value;
    aspects.set(feature.name, drawing.as);
  }
  const isPartial = aspects.size < visible.length;
  // Judged by the features, not by this object's values, so that the layout holds through a phase.
  const isTelling = visible.some((feature) => {
    const as = drawingOf(feature)?.as;
    return as === "color" || as === "shape";
  });
  const isWhole = visible.every((feature) => drawingOf(feature));
  return isTelling || isWhole
    ? { picture, aspects, isPartial }
    : { aspects: new Map(), isPartial: true };
}
