import Ajv from "ajv/dist/2020.js";
import { isNumeric } from "./number-fields.js";

interface Rule {
  type?: string | string[];
  required?: string[];
  properties?: Record<string, Rule>;
}

/** A number's box may be empty or hold any text. The rest of the schema stands. */
function loosened(key: string, rule: Rule | null): Rule | null {
  if (typeof rule !== "object" || rule === null) return rule;
  // The engine also takes these among a feature's values.
  if (key === "items" && rule.type === "string") return { type: ["string", "number", "boolean"] };
  if (isNumeric(rule))
    return {
      type: ["number", "string", ...[rule.type ?? []].flat().filter((type) => type === "boolean")],
    };
  if (!Array.isArray(rule.required)) return rule;
  return { ...rule, required: rule.required.filter((name) => !isNumeric(rule.properties?.[name])) };
}

/** From the study's schema, a check of whether the form could have written a file, possible or not. */
export const draftCheck = (schema: object): ((file: unknown) => boolean) =>
  new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(JSON.stringify(schema), loosened) as object,
  );
