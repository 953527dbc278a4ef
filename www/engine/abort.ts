import { cancelled, failure } from "./errors.js";

export function checkSignal(signal?: AbortSignal): void {
  if (signal && typeof signal.addEventListener !== "function") {
    const message = "expected an AbortSignal, such as controller.signal";
    throw failure("invalid-option", message, { field: "signal" });
  }
}

/**
 * Gives the function that stops listening. A listener's own `signal` option will not do: Node 20
 * forgets it in a garbage collection.
 */
export function onAbort(
  signal: AbortSignal | undefined,
  act: (signal: AbortSignal) => void,
): () => void {
  const listener = (): void => signal && act(signal);
  signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}

/** Stops waiting for work that cannot itself be stopped. */
export function unlessAborted<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) reject(cancelled(signal));
    const unwatch = onAbort(signal, (signal) => reject(cancelled(signal)));
    void work.then(resolve, reject).finally(unwatch);
  });
}
