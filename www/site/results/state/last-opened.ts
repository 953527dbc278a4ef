import { STATE_FORMAT } from "./schema.js";

const KEY = `${STATE_FORMAT}:open`;

/** The identity of this tab's study or, in a new tab, of the one that was opened last. */
export function lastOpened(): string | null {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** An empty identity stands for the sample. */
export function noteOpened(identity: string): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, identity);
  } catch {
    // Blocked storage holds no state to come back to.
  }
}
