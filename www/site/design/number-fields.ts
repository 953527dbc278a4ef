import schema from "consonance/study.schema.json";

export const isNumeric = (rule?: { type?: string | string[] }): boolean =>
  [rule?.type].flat().some((type) => type === "number" || type === "integer");

function numericKeys(rule: unknown): string[] {
  if (typeof rule !== "object" || rule === null) return [];
  return Object.entries(rule as Record<string, object>).flatMap(([key, inner]) =>
    isNumeric(inner) ? [key] : numericKeys(inner),
  );
}

const NUMERIC_KEYS = new Set(numericKeys(schema));

/** Whether the study's schema takes a number at this path. */
export const isNumberField = (path: string): boolean =>
  NUMERIC_KEYS.has(path.split(".").at(-1) ?? "");
