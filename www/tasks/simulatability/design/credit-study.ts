import {
  type Column,
  dataset,
  splitTable,
  type Study,
  studyFromExplanations,
  type Table,
  train,
} from "consonance";
import { defaultWording } from "../../../messages/templates/datasets.js";
import { type TemplateLanguage, templateLanguage } from "../../../messages/templates/procedure.js";
import type { Start } from "../../design.js";
import { CREDIT_WORDS } from "./credit-words.js";

const SEED = 1;
const TRAINING_ROWS = 5000;

/** Explanations quote the columns and their values, so those are translated before training. */
function translated(table: Table, language: TemplateLanguage): Table {
  const word = (list: "columns" | "education", english: string): string =>
    CREDIT_WORDS[language][list][CREDIT_WORDS.en[list].indexOf(english)] ?? english;
  const translate = (column: Column): Column => {
    const name = word("columns", column.name);
    if (!("levels" in column) || column.name !== "education") return { ...column, name };
    return { ...column, name, levels: column.levels.map((level) => word("education", level)) };
  };
  return { ...table, columns: table.columns.map(translate) };
}

/** A paragraph for the instructions, if the study's cases are those of `creditStudy`. */
export function aboutCases({ cases, language }: Study): string | undefined {
  const isOurs = Object.values(CREDIT_WORDS).some(
    ({ columns }) => columns.join() === cases?.columns.join(),
  );
  return isOurs ? CREDIT_WORDS[templateLanguage(language)].about : undefined;
}

/** Trains an MLP on the credit data, explains it four ways, and has the simulator try each. */
export const creditStudy: Start = {
  id: "explanations",
  question: "Which explanations help people?",
  origin: "Four explainers and none, on credit data",
  activity: "Training a model, explaining it four ways, and running the simulator…",
  needsLanguage: true,
  async build({ language: tag, onProgress, signal }) {
    const language = templateLanguage(tag);
    const common = { seed: SEED, signal };
    // The model reads these alone, so that participants see all that it does.
    const { columns } = CREDIT_WORDS[language];
    const table = translated(await dataset("credit", { signal }), language);
    const [background, heldOut] = await splitTable(table, { rows: TRAINING_ROWS, ...common });
    const model = await train(background, { kind: "mlp", columns, ...common });
    const options = { background, columns, onProgress, ...common };
    const { study } = await studyFromExplanations(model, heldOut, options);
    return {
      ...study,
      description: `${study.description} The model is a neural network on eight columns of the credit data.`,
      cases: study.cases && { ...study.cases, ...defaultWording("credit", model.label) },
      // The designer's defaults also say what the cases are.
      texts: {},
    };
  },
};
