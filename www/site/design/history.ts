const MAX_STEPS = 200;
/** A longer pause in typing starts a new step. */
const MAX_PAUSE_MS = 1000;

/** In each list the nearest step comes last. */
export interface Steps<Value> {
  past: Value[];
  future: Value[];
}

/** The values to go back and forward to. Its owner holds the present one. */
export class History<Value> {
  #last?: { key?: string; time: number };

  constructor(readonly steps: Steps<Value> = { past: [], future: [] }) {}

  /** Keeps a value that is about to change. Quick changes with the same `key` make one step. */
  keep(present: Value, key?: string, time = performance.now()): void {
    const last = this.#last;
    const continues = key !== undefined && key === last?.key && time - last.time < MAX_PAUSE_MS;
    if (!continues) this.steps.past = [...this.steps.past, present].slice(-MAX_STEPS);
    this.steps.future = [];
    this.#last = { key, time };
  }

  undo(present: Value): Value {
    return this.#move(present, this.steps.past, this.steps.future);
  }

  redo(present: Value): Value {
    return this.#move(present, this.steps.future, this.steps.past);
  }

  #move(present: Value, from: Value[], to: Value[]): Value {
    this.#last = undefined;
    const next = from.pop();
    if (next === undefined) return present;
    to.push(present);
    return next;
  }
}
