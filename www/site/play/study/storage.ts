import type { Recruiter } from "consonance";
import type { Progress, Withdrawal } from "./progress.js";
import { isRecruited, recruitedId } from "./recruiter.js";

const VERSION = 1;
/** All of an owner's GitHub Pages share one storage, so the folder tells studies apart. */
const PREFIX = `consonance-visit:${VERSION}:${encodeURIComponent(new URL(".", location.href).pathname)}:`;

/** One Prolific id may take part in two of Prolific's studies at the same address. */
export function keyFor(recruiter: Recruiter, query: URLSearchParams): string {
  const posting = recruiter.kind === "prolific" ? query.get("STUDY_ID") : null;
  const who = isRecruited(recruiter) ? [recruitedId(recruiter, query), posting] : [];
  return PREFIX + JSON.stringify(who);
}

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function load(key: string): Progress | undefined {
  const progress = read(key) as Partial<Progress> | undefined;
  return progress?.stage && progress.study?.recruiter ? (progress as Progress) : undefined;
}

/** Whether it worked: storage throws when it is blocked or full. */
export function save(key: string, progress: Progress | Withdrawal): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(progress));
    return true;
  } catch {
    return false;
  }
}

/** Blocked storage holds nothing. */
function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function remove(...keys: string[]): void {
  for (const key of storedKeys()) if (keys.includes(key)) localStorage.removeItem(key);
}

/** The key of a visit that this link began. It needs no study: the published one may have changed. */
export function findKey(query: URLSearchParams): string | undefined {
  return storedKeys().find((key) => {
    const progress = key.startsWith(PREFIX) ? load(key) : undefined;
    return progress && keyFor(progress.study.recruiter, query) === key;
  });
}

const asideKey = (key: string, { participant }: Progress): string => `${key}${participant}`;

/** A visit's key holds the participant's id, so a withdrawal is kept under its hash (32-bit FNV-1a). */
function withdrawalKey(key: string): string {
  const hash = Array.from(key).reduce(
    (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193) >>> 0,
    0x811c9dc5,
  );
  return `consonance-withdrawal:${VERSION}:${hash}`;
}

/** Replaces every copy of a visit by the fact that it was withdrawn. It tells whether that is stored. */
export function erase(key: string, progress: Progress, withdrawal: Withdrawal): boolean {
  remove(key, asideKey(key, progress));
  return save(withdrawalKey(key), withdrawal);
}

export function loadWithdrawal(key: string): Withdrawal | undefined {
  const stored = read(withdrawalKey(key)) as Partial<Withdrawal> | undefined;
  return stored?.code ? (stored as Withdrawal) : undefined;
}

/** Frees a key for the next person at this computer, and keeps the local copy if there is room. */
export function setAside(key: string, progress: Progress | undefined): void {
  remove(key, withdrawalKey(key));
  if (progress) save(asideKey(key, progress), progress);
}

/** The visits of those who came earlier to this computer. */
export function setAsideVisits(key: string): Progress[] {
  return storedKeys()
    .filter((other) => other !== key && other.startsWith(key))
    .flatMap((other) => load(other) ?? []);
}

/** Resolves once this is the only tab with the visit, which it then stays until it is closed. */
export function claim(key: string, onWait: () => void): Promise<void> {
  return new Promise((resolve) => {
    const hold = (): Promise<never> => {
      resolve();
      return new Promise(() => undefined);
    };
    const request = async (): Promise<void> => {
      /* eslint-disable compat/browser-support -- Without locks this rejects, which is caught below. */
      await navigator.locks.request(key, { ifAvailable: true }, (lock) => lock && hold());
      onWait();
      await navigator.locks.request(key, hold);
      /* eslint-enable compat/browser-support */
    };
    // Old browsers have no locks, and where storage is blocked, so are they.
    request().catch(() => resolve());
  });
}
