import type { ArmOutline, Study } from "consonance";
import type { TemplateResult } from "lit";
import type { Visit } from "../visit.js";

/** What differs between a game and a quiz. A participant downloads only their own kind. */
export interface Kind {
  /** The name of the step in which the rounds are played. */
  step: "Game" | "Questions";
  instructionsTitle: string;
  /** What the page adds below the researcher's instructions. */
  facts: (visit: Visit) => TemplateResult;
  /** Naming it is what makes the bundler keep its definition. */
  element: CustomElementConstructor;
  /** That element, with the class `rounds`, which takes the focus. */
  rounds: (visit: Visit) => TemplateResult;
}

export async function kindOf({ quiz }: Study): Promise<Kind> {
  try {
    const loading = quiz
      ? import(/* webpackChunkName: "quiz" */ "./quiz.js")
      : import(/* webpackChunkName: "game" */ "./game.js");
    return (await loading).kind;
  } catch (cause) {
    const error = new Error("Could not load a part of this page.", { cause });
    throw Object.assign(error, { code: "unavailable" });
  }
}

/** What holds in every arm that the participant may yet be given. */
export function common<T>(arms: ArmOutline[], read: (arm: ArmOutline) => T): T | undefined {
  const values = arms.map(read);
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}
