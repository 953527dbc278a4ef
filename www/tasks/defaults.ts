import type { Procedure } from "../messages/templates/procedure.js";
import type { Default } from "./design.js";

export const procedureDefaults = ({ texts, questions }: Procedure): Default[] => [
  { path: "texts.consent", label: "the consent form", value: texts.consent },
  { path: "texts.instructions", label: "the instructions", value: texts.instructions },
  { path: "questions", label: "the comprehension check", value: questions },
  { path: "texts.debrief", label: "the debrief", value: texts.debrief },
];
