import type { Codes, Recruiter } from "consonance";

/** A way of leaving a study. Someone who quits has none: they get no code. */
export type Outcome = keyof Codes;

export interface Exit {
  code?: string;
  url: string;
  /** Whether Prolific will ask the participant to return their submission. */
  isReturn?: boolean;
}

/** Such as `{{%PROLIFIC_PID%}}` or SONA's `%SURVEY_CODE%`, which the recruiter should replace. */
const PLACEHOLDER = /^(\$?\{.*\}|%.*%)$/;

const isFinish = (outcome: Outcome): boolean =>
  outcome === "complete" || outcome === "failedUpload";

export const isRecruited = ({ kind }: Recruiter): boolean =>
  kind === "prolific" || kind === "generic";

/** The id that a recruiter put in the link, if it did. */
export function recruitedId(recruiter: Recruiter, query: URLSearchParams): string | undefined {
  if (!isRecruited(recruiter)) return undefined;
  const name = recruiter.kind === "prolific" ? "PROLIFIC_PID" : (recruiter.idParameter ?? "");
  const ids = query.getAll(name).map((id) => id.trim());
  return ids.find((id) => id && !PLACEHOLDER.test(id));
}

/**
 * Prolific's code and link for an outcome. Without WebAssembly nothing has checked the study,
 * so this trusts no part of it.
 */
export function prolificExit(recruiter: Recruiter | undefined, outcome: Outcome): Exit | undefined {
  const given: unknown = recruiter?.kind === "prolific" ? recruiter.codes?.[outcome] : undefined;
  const code = typeof given === "string" ? given.trim() : "";
  if (!/^[\w.-]+$/.test(code)) return undefined;
  return {
    code,
    url: `https://app.prolific.com/submissions/complete?cc=${code}`,
    isReturn: !isFinish(outcome),
  };
}

/** Where a participant goes on to. A generic recruiter's one link gives credit: it is for finishers. */
export function exitFor(recruiter: Recruiter, outcome: Outcome, id: string): Exit | undefined {
  if (recruiter.kind !== "generic") return prolificExit(recruiter, outcome);
  if (!isFinish(outcome) || !recruiter.returnUrl) return undefined;
  return { url: recruiter.returnUrl.replaceAll("{id}", encodeURIComponent(id)) };
}
