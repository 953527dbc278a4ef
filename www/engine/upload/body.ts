// Many endpoints answer 200 whatever happened, so the body decides. A doubtful one is refused:
// that shows in the test upload, while a false receipt shows only when the data is missing.
import type { Reply } from "./request.js";

export type BodyFault = "html" | "reported-failure" | "unclear-reply";

const MAX_TEXT_LENGTH = 200;
const MARKUP = /<[a-z!?/]/i;

const FAILURE_WORDS =
  /(?<![a-z])(err|[a-z]*(error|exception)s?|fail(ed|ure|s)?|warning|notice|deprecated|fatal|traceback|denied|forbidden|rejected|refused|missing|expired|exceeded|invalid|un(able|authori[sz]ed|available|successful)|not|cannot|[a-z]+n['’]t|(log|sign)[ -]?in)(?![a-z])/i;
const NO_ERRORS = /\b(no|0|without) (errors?|warnings?)\b/gi;
const NEGATIVE = /^(false|no|nok|ko|0|-\d+)$/i;

// Keys of JSON, in lower case and without `_` or `-`.
const SUCCESS_KEY = /^(is)?(ok|success(ful)?|succeeded|saved|stored|written|uploaded|accepted)$/;
const ERROR_KEY = /^(has|is)?(err(ors?)?(code|no|msg|message)?|exception|fail(ed|ures?))$/;
const CODE_KEY = /^(http)?(status(code)?|code)$/;
const OUTCOME_KEY = /^(status|code|state|results?|outcome)$/;
const MESSAGE_KEY = /^(message|msg|detail)$/;
const WRAPPER_KEY = /^(data|response|body|meta)$/;

const saysFailure = (text: string): boolean =>
  NEGATIVE.test(text) || FAILURE_WORDS.test(text.replace(NO_ERRORS, ""));

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** `{}` counts as an error, since it is what `JSON.stringify` makes of one. */
const holdsError = (key: string, value: unknown): boolean =>
  isObject(value)
    ? Object.keys(value).length > 0 || !(Array.isArray(value) || key.endsWith("s"))
    : Boolean(value) && !/^(0|false|none|null|ok)$/i.test(String(value));

/** Only HTTP's errors and negative numbers: in many APIs, 0 is success. */
const isErrorCode = (value: unknown): boolean =>
  !isObject(value) && /^(-\d+|[45]\d\d)$/.test(String(value));

/** A number here may be a count or an id. */
const isBadOutcome = (value: unknown): boolean =>
  typeof value !== "number" && value !== "0" && reportsFailure(value);

function reportsFailure(json: unknown): boolean {
  if (Array.isArray(json)) return json.some(isBadOutcome);
  if (typeof json === "string") return saysFailure(json);
  if (!isObject(json)) return json === false || (typeof json === "number" && json <= 0);
  const fields = Object.entries<unknown>({ ...json }).map(
    ([key, value]) => [key.toLowerCase().replace(/[_-]/g, ""), value] as const,
  );
  const claimsSuccess = fields.some(([key, value]) => SUCCESS_KEY.test(key) && value === true);
  return fields.some(
    ([key, value]) =>
      (SUCCESS_KEY.test(key) && (!value || reportsFailure(value))) ||
      (ERROR_KEY.test(key) && holdsError(key, value)) ||
      (CODE_KEY.test(key) && isErrorCode(value)) ||
      (OUTCOME_KEY.test(key) && isBadOutcome(value)) ||
      (MESSAGE_KEY.test(key) && !claimsSuccess && reportsFailure(value)) ||
      (WRAPPER_KEY.test(key) && isObject(value) && reportsFailure(value)),
  );
}

/** Why the body of a 2xx is no receipt. Empty, short plain text and JSON that reports no failure are. */
export function bodyFault({ text, json }: Reply): BodyFault | undefined {
  if (json !== undefined) return reportsFailure(json) ? "reported-failure" : undefined;
  if (MARKUP.test(text)) return "html";
  if (saysFailure(text)) return "reported-failure";
  // Braces in what is not JSON mean that something else was printed beside it, or that it was cut.
  return text.length > MAX_TEXT_LENGTH || /[{}]/.test(text) ? "unclear-reply" : undefined;
}
