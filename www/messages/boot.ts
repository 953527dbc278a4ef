/**
 * The texts that a page needs when its study or its catalogue does not load. `exportStudy` writes
 * them into index.html in the study's language.
 */
export const BOOT = {
  "page.title": "Research study",
  "page.loading": "Loading…",
  "page.noScript": "This page needs JavaScript and WebAssembly.",
  "obstacle.unavailable.title": "The study could not be loaded",
  "obstacle.unavailable.advice":
    "Check your connection and try again. If this goes on, please tell the researcher.",
  "obstacle.broken.title": "This study cannot be run",
  "obstacle.broken.advice": "The fault is not yours. Please tell the researcher.",
  "obstacle.retry": "Try again",
  "handIn.save": "Save my answers as a file",
} as const;
