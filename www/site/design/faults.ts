import { type Problem, type Study, studyProblems } from "consonance";
import type { FieldFault } from "../../forms/form.js";
import { valueAt } from "../../forms/paths.js";

export const STEPS = {
  start: "Start",
  game: "Game",
  texts: "Texts",
  simulate: "Simulate",
  collect: "Collect",
  publish: "Publish",
};

export type Step = keyof typeof STEPS;

/** One of the engine's problems, placed in the form. */
export interface Fault extends FieldFault {
  step: Step;
  /** The field in words, such as "Arm 2, phase 1, accuracy". */
  place: string;
}

const STEP_OF_FIELD: Record<string, Step> = {
  texts: "texts",
  questions: "texts",
  recruiter: "collect",
  destinations: "collect",
};

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const spaced = (name: string): string => name.replace(/[A-Z]/g, (cap) => ` ${cap.toLowerCase()}`);

function placeInWords(path: string): string {
  const numbered = path
    .replace(/^texts\./, "")
    .replace("recruiter.codes", "prolific code")
    .replace(/s\[(\d+)\]/g, (_, at: string) => ` ${Number(at) + 1}`);
  return capitalised(spaced(numbered).replaceAll(".", ", ")) || "The study";
}

/** The engine speaks of a file's keys and types; the form has labels. */
function inFormWords(message: string): string {
  if (message.endsWith("expected a number"))
    return "Enter a number with a decimal point, such as 0.8.";
  if (message.startsWith("missing field `accept")) return "Give both amounts for accepting.";
  const worded = message.replace(/\b(errorInside|errorOutside|objectMix)\b/g, spaced);
  return capitalised(worded).replace(/(?<!\.|\/)$/, ".");
}

function isUnfilled(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0 || value.some(isUnfilled);
  return value === undefined || (typeof value === "string" && /^\s*$|\[\[/.test(value));
}

function placed(study: Study, { field, message }: Problem): Fault {
  // The engine names a feature; the form counts it, since its name may be blank or taken.
  const feature = study.features.findIndex(({ name }) => field === `features.${name}`);
  const path = feature < 0 ? (field ?? "") : `features[${feature}].values`;
  const lacksAnswer = /^questions.*answer$/.test(path);
  const step = STEP_OF_FIELD[/^\w*/.exec(path)?.[0] ?? ""] ?? "game";
  return {
    path,
    step,
    place: placeInWords(path),
    message: lacksAnswer ? "Mark the right option." : inFormWords(message),
    isUnfilled: lacksAnswer || (step !== "game" && isUnfilled(valueAt(study, path))),
  };
}

export async function faultsOf(study: Study): Promise<Fault[]> {
  const problems = await studyProblems(study);
  // A mistyped number stops the engine's reading, and would hide all that is still to fill in.
  const { texts, questions, recruiter, destinations } = study;
  const around = await studyProblems({ texts, questions, recruiter, destinations });
  const hidden = around.filter(({ field }) => !problems.some((known) => known.field === field));
  return [...problems, ...hidden].map((problem) => placed(study, problem));
}

/** The study without what surrounds the game, so that nothing unfinished there can block it. */
export const gameOf = (study: Study): Study => ({
  ...study,
  name: "",
  description: "",
  texts: {},
  questions: [],
  recruiter: {},
  destinations: [],
});
