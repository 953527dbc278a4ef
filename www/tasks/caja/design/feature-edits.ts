// Changes to a feature that other fields have to follow.

import type { Feature, PhaseFile, Study } from "consonance";
import { withValue } from "../../../forms/paths.js";
import { currentDrawing, isPictured, withDrawing } from "./drawings.js";

/** Phases list the features that they show by name. `rename` gives a name's successors. */
export function withVisible(study: Study, rename: (name: string) => string[]): Study {
  const follow = (phases: PhaseFile[]): PhaseFile[] =>
    phases.map((phase) =>
      phase.visible ? { ...phase, visible: phase.visible.flatMap(rename) } : phase,
    );
  const arms = study.arms.map((arm) => (arm.phases ? { ...arm, phases: follow(arm.phases) } : arm));
  return { ...study, phases: follow(study.phases), arms };
}

/**
 * The name, with spaces added until it is free. The engine trims names before it looks for
 * duplicates, so it still refuses one, yet each phase's list goes on meaning the same features.
 */
export const distinctName = (name: string, taken: string[]): string =>
  taken.includes(name) ? distinctName(`${name} `, taken) : name;

/** Changes the label alone: the same phases show the feature, and it is drawn as before. */
export function renameFeature(study: Study, at: number, typed: string): Study {
  const old = study.features.map(({ name }) => name);
  const names = old.with(at, distinctName(typed.trim(), old.toSpliced(at, 1)));
  // A feature that was a duplicate of this one loses its added spaces.
  const freed = old[at] ?? "";
  const heir = names.findIndex((name) => name.trim() === freed);
  if (heir >= 0 && !names.includes(freed)) names[heir] = freed;

  const features = study.features.map((feature, position) => {
    const name = names[position] ?? "";
    if (name === feature.name) return feature;
    return withDrawing({ ...feature, name }, currentDrawing(feature));
  });
  const successors = (name: string): string[] =>
    old.includes(name) ? names.filter((_, position) => old[position] === name) : [name];
  return withVisible({ ...study, features }, successors);
}

/**
 * A value keeps its picture when it is moved, and one that replaces another takes over its picture.
 * `before` is the feature as it was when the typing began, since a half-typed list is shorter.
 */
export function withValues(
  study: Study,
  at: number,
  values: string[],
  before = study.features[at] as Feature,
): Study {
  const drawing = currentDrawing(before);
  if (!drawing) return withValue(study, `features[${at}].values`, values);
  const own = values.map((value) => {
    const known = drawing.values[before.values.indexOf(value)];
    return known ?? (isPictured(drawing.as, value) ? value : undefined);
  });
  const pictures = own.map((picture, position) => {
    const replaced = drawing.values[position] ?? "";
    return picture ?? (own.includes(replaced) ? "" : replaced);
  });
  const feature = withDrawing({ ...before, values }, { ...drawing, values: pictures });
  return withValue(study, `features[${at}]`, feature);
}
