import {
  dataset,
  type Progress,
  splitTable,
  type StudyFile,
  studyFromExplanations,
  train,
} from "consonance";
import { usualWording } from "../lab/study-terms.js";

const SEED = 1;
const TRAINING_ROWS = 5000;
/** The model reads these alone, so that participants see all that it does. */
const COLUMNS = [
  "credit_limit",
  "age",
  "education",
  "months_late_sep",
  "months_late_aug",
  "months_late_jul",
  "bill_sep",
  "paid_sep",
];

const ABOUT_THE_CASES = `Each case is a credit card holder in Taiwan in 2005, and the model predicts whether they will **default**: miss October's payment. Amounts are in Taiwan dollars. **months_late** says how far behind they were in that month; 0 or less means not behind.`;

/** Trains a perceptron on the credit data, explains it four ways, and has the simulator try each. */
export async function explanationPreset(
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<StudyFile> {
  const common = { seed: SEED, signal };
  const table = await dataset("credit", { signal });
  const [background, heldOut] = await splitTable(table, { rows: TRAINING_ROWS, ...common });
  const model = await train(background, { kind: "mlp", columns: COLUMNS, ...common });
  const options = { background, columns: COLUMNS, onProgress, ...common };
  const { study } = await studyFromExplanations(model, heldOut, options);
  return {
    ...study,
    description: `${study.description} The model is a perceptron on eight columns of the credit data.`,
    cases: study.cases && { ...study.cases, ...usualWording("credit", model.label) },
    texts: { ...study.texts, instructions: `${study.texts?.instructions}\n\n${ABOUT_THE_CASES}` },
  };
}
