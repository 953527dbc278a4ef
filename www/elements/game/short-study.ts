import type { StudyFile } from "../../engine/index.js";

const update = { rounds: 15, accuracy: 0.8, announce: true };

/** A two-minute game whose first arm hurts, for a page that gives no study of its own. */
export const SHORT_STUDY = {
  name: "Short game",
  features: { color: ["yellow", "purple"], shape: ["circle", "square"], size: ["large", "small"] },
  showHistory: true,
  feedbackMs: 900,
  phases: [{ rounds: 20, accuracy: 0.7 }],
  arms: (["incompatible", "compatible", "same"] as const).map((name) => ({
    name,
    phases: [{ ...update, update: name }],
  })),
} satisfies StudyFile;
