import type { Recruiter, Report, RunRecord, Session, Study } from "consonance";
import type { Milestone } from "./outbox.js";
import { isRecruited, recruitedId } from "./recruiter.js";

export type Stage =
  | "consent"
  | "declined"
  | "instructions"
  | "check"
  | "failed-check"
  | "assigning"
  | "game"
  | "report"
  | "debrief"
  | "end";

/** All that a reload must not lose. A change that an older copy would not fit needs a new `VERSION`. */
export interface Progress {
  /** As it was at consent, whatever is published later. */
  study: Study;
  participant: string;
  /** The arm that the link named. */
  linkedArm?: string;
  stage: Stage;
  answers: (number | null)[];
  checkTries: number;
  /** From the assignment on. */
  record?: RunRecord & { session: Session };
  draft: Required<Report>;
  /** For each destination, what it has acknowledged. */
  receipts: Milestone[][];
  /** Whether the participant has taken the last record as a file or as text. */
  isHandedOver?: boolean;
  /** When the record last changed, in milliseconds since 1970. */
  savedAt: number;
}

const VERSION = 1;
/** All of an owner's GitHub Pages share one storage, so the folder tells studies apart. */
const PREFIX = `consonance-visit:${VERSION}:${encodeURIComponent(new URL(".", location.href).pathname)}:`;

/** One Prolific id may take part in two of Prolific's studies at the same address. */
export function keyFor(recruiter: Recruiter, query: URLSearchParams): string {
  const posting = recruiter.kind === "prolific" ? query.get("STUDY_ID") : null;
  const who = isRecruited(recruiter) ? [recruitedId(recruiter, query), posting] : [];
  return PREFIX + JSON.stringify(who);
}

export function load(key: string): Progress | undefined {
  try {
    const progress = JSON.parse(localStorage.getItem(key) ?? "null") as Partial<Progress> | null;
    return progress?.stage && progress.study?.recruiter ? (progress as Progress) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it worked: storage throws when it is blocked or full. */
export function save(key: string, progress: Progress): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(progress));
    return true;
  } catch {
    return false;
  }
}

/** The key of a visit that this link began. It needs no study: the published one may have changed. */
export function findKey(query: URLSearchParams): string | undefined {
  try {
    return Object.keys(localStorage).find((key) => {
      const progress = key.startsWith(PREFIX) ? load(key) : undefined;
      return progress && keyFor(progress.study.recruiter, query) === key;
    });
  } catch {
    return undefined;
  }
}

/** Frees a key for the next person at this computer, and keeps the local copy if there is room. */
export function setAside(key: string, progress: Progress): void {
  try {
    localStorage.removeItem(key);
    save(`${key}${progress.participant}`, progress);
  } catch {
    // Blocked storage holds nothing to free.
  }
}

/** Resolves once this is the only tab with the visit, which it then stays until it is closed. */
export function claim(key: string, onWait: () => void): Promise<void> {
  return new Promise((resolve) => {
    const hold = (): Promise<never> => {
      resolve();
      return new Promise(() => undefined);
    };
    const request = async (): Promise<void> => {
      await navigator.locks.request(key, { ifAvailable: true }, (lock) => lock && hold());
      onWait();
      await navigator.locks.request(key, hold);
    };
    // Where storage is blocked, so are locks.
    request().catch(() => resolve());
  });
}
