import { createStore, del, entries, get, update } from "idb-keyval";
import { inTurn, isSame } from "./changes.js";
import { type Change, readState, STATE_FORMAT, type State } from "./schema.js";

/** IndexedDB, because its transactions hold across tabs and localStorage has none. */
const database = createStore(STATE_FORMAT, "studies");
const tabs = new BroadcastChannel(STATE_FORMAT);

interface TabMessage {
  identity: string;
  isErased: boolean;
}

const tellTabs = (message: TabMessage): void => tabs.postMessage(message);

export function onOtherTabs(listener: (message: TabMessage) => void): void {
  tabs.addEventListener("message", ({ data }: MessageEvent<TabMessage>) => listener(data));
}

export interface SavedStudy {
  identity: string;
  study: State["study"];
}

/** The studies that have a state in this browser. There are none where storage is blocked. */
export async function savedStudies(): Promise<SavedStudy[]> {
  try {
    const all = await entries<string, Partial<State>>(database);
    return all.flatMap(([identity, { study }]) => (study ? [{ identity, study }] : []));
  } catch {
    return [];
  }
}

/**
 * One study's state. A change shows at once, and is then applied to the stored state in a
 * transaction, so that it builds on what other tabs have done and overwrites none of it.
 */
export class Store {
  state: State;
  /** Why the latest changes are not stored. They are tried again with the next one. */
  error?: unknown;
  #stored: State;
  #unsaved: Change[] = [];
  #queue = Promise.resolve();
  /** Without one, the state lives in memory only. */
  #identity?: string;
  readonly #onChange: () => void;

  constructor(identity: string | undefined, initial: State, onChange: () => void) {
    [this.#identity, this.state, this.#stored, this.#onChange] = [
      identity,
      initial,
      initial,
      onChange,
    ];
  }

  get hasUnsavedChanges(): boolean {
    return this.#identity !== undefined && this.#unsaved.length > 0;
  }

  /** Resolves once `state` also holds what the other tabs have stored. */
  change(change: Change): Promise<void> {
    this.state = change(this.state);
    this.#unsaved.push(change);
    this.#onChange();
    return this.sync();
  }

  sync(): Promise<void> {
    return (this.#queue = this.#queue.then(async () => {
      if (this.#identity === undefined) return;
      try {
        this.#stored = await this.#write(this.#identity);
        const state = inTurn(...this.#unsaved)(this.#stored);
        if (isSame(state, this.state) && this.error === undefined) return;
        [this.state, this.error] = [state, undefined];
      } catch (error) {
        this.error = error;
      }
      this.#onChange();
    }));
  }

  async #write(identity: string): Promise<State> {
    const changes = [...this.#unsaved];
    const apply = (found: unknown): State =>
      inTurn(...changes)(found === undefined ? this.#stored : readState(found));
    if (changes.length === 0) return apply(await get(identity, database));
    let state = this.#stored;
    await update<unknown>(identity, (found) => (state = apply(found)), database);
    this.#unsaved.splice(0, changes.length);
    tellTabs({ identity, isErased: false });
    return state;
  }

  /** Removes the state from the browser, and stores nothing from then on. */
  async erase(): Promise<void> {
    await this.sync();
    const identity = this.#identity;
    if (identity === undefined) return;
    await del(identity, database);
    this.stopSaving();
    tellTabs({ identity, isErased: true });
  }

  stopSaving(): void {
    this.#identity = undefined;
  }
}
