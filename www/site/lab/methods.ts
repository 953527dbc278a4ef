import type { Combination, Dissonance, Method } from "consonance";
import { METHOD_LABELS } from "consonance/elements";

const { blend, margin, gate, ...dissonances } = METHOD_LABELS;

export const METHODS = Object.keys(METHOD_LABELS) as Method[];
export const DISSONANCE_LABELS: Record<Dissonance, string> = dissonances;
export const COMBINATION_LABELS: Record<Combination, string> = { blend, margin, gate };

export const METHOD_HINTS: Record<Method, string> = {
  "new-error": "Errors cost more where the old model is right.",
  imitation: "Pulled toward the old model on every row.",
  "strict-imitation": "Pulled toward the old model where that is right.",
  focal: "Pulled toward the old model, most where it is right.",
  blend: "The two models’ log-odds are averaged.",
  margin: "The update overrules the old model only when sure.",
  gate: "The update overrules only if a third model backs it.",
};

export const COMBINATION_CAVEAT =
  "A combination needs the old model at serving time. Its output is a decision score, not a calibrated risk, and AUC flatters it, so look at accuracy too.";
