import { host } from "#host";
import { cancelled, failure } from "./errors.js";
import type * as full from "./glue/full.js";
import { WorkerClient } from "./worker/client.js";
import { arraysIn } from "./worker/protocol.js";

type Exports = Omit<typeof full, "default" | "initSync">;
type Job = {
  [Name in keyof Exports]: Exports[Name] extends (...args: never) => unknown ? Name : never;
}[keyof Exports];

export interface Cancellable {
  /** Aborting it stops the work at once, and the call rejects with the code `cancelled`. */
  signal?: AbortSignal;
}

interface CallOptions extends Cancellable {
  /** Long work that is spread over the cores. It never holds up a short call. */
  bulk?: boolean;
}

/** Lets one job per core run at a time; the rest wait in order. */
class Lane {
  #running = 0;
  #waiting = new Set<() => void>();

  async enter(signal?: AbortSignal): Promise<void> {
    if (signal?.aborted) throw cancelled(signal);
    if (this.#running < host.cores()) {
      this.#running++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const admitted = new AbortController();
      const admit = (): void => {
        admitted.abort();
        resolve();
      };
      const giveUp = (signal: AbortSignal): void => {
        this.#waiting.delete(admit);
        reject(cancelled(signal));
      };
      this.#waiting.add(admit);
      signal?.addEventListener("abort", () => giveUp(signal), admitted);
    });
  }

  leave(): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next();
    } else this.#running--;
  }
}

const lanes = { short: /* @__PURE__ */ new Lane(), bulk: /* @__PURE__ */ new Lane() };
let idle: WorkerClient[] = [];

/** Runs an export of the full wasm file in a worker. One argument may be a callback. */
export async function call<Name extends Job>(
  name: Name,
  args: Parameters<Exports[Name]>,
  { signal, bulk }: CallOptions = {},
): Promise<ReturnType<Exports[Name]>> {
  if (args.some((arg) => arg instanceof Promise)) {
    throw failure("invalid-option", "An argument is a promise: await it first.");
  }
  if (signal && typeof signal.addEventListener !== "function") {
    throw failure("invalid-option", "signal: expected an AbortSignal, such as controller.signal", {
      field: "signal",
    });
  }
  const lane = bulk ? lanes.bulk : lanes.short;
  await lane.enter(signal);
  idle = idle.filter(({ alive }) => alive);
  const worker = idle.pop() ?? new WorkerClient();
  try {
    return (await worker.run(name, args, signal)) as ReturnType<Exports[Name]>;
  } finally {
    idle.push(worker);
    lane.leave();
  }
}

/** Each worker holds its own copy of the input, and together they may hold about this much. */
const MOST_COPIED_BYTES = 512 << 20;

/** How many workers should share the work on an input. */
export function workersFor(input: unknown, most = host.cores()): number {
  if (!Number.isInteger(most) || most < 1) {
    const message = `workers: must be a whole number of 1 or more, not ${most}.`;
    throw failure("invalid-option", message, { field: "workers" });
  }
  const bytes = arraysIn(input).reduce((sum, array) => sum + array.byteLength, 0);
  return Math.max(1, Math.min(most, host.cores(), Math.floor(MOST_COPIED_BYTES / bytes)));
}
