import { type ConsonanceError, messageOf } from "../errors.js";
import * as full from "../glue/full.js";
import { arraysIn, type Reply, type Request } from "./protocol.js";

type Exports = Record<string, (...args: unknown[]) => unknown>;

/** The worker's side: runs the wasm export that each request names, and keeps nothing. */
export function serve(
  post: (reply: Reply, transfer: ArrayBuffer[]) => void,
): (request: Request) => void {
  let memory: WebAssembly.Memory;
  const reply = (message: Reply, ...others: ArrayBuffer[]): void =>
    post(message, [...arraysIn(message).map(({ buffer }) => buffer), ...others]);

  return (request) => {
    if ("module" in request) {
      ({ memory } = full.initSync(request));
      return;
    }
    const { name, args, callback, parcel } = request;
    if (callback >= 0) args[callback] = (value: unknown) => reply({ type: "callback", value });
    try {
      const value = (full as unknown as Exports)[name]?.(...args);
      reply({ type: "result", value, memoryBytes: memory.buffer.byteLength, parcel }, parcel);
    } catch (error) {
      if (isRefusal(error)) {
        const { code, message, field } = error;
        reply({ type: "error", code, message, field, memoryBytes: memory.buffer.byteLength });
      } else reply({ type: "crash", reason: messageOf(error) });
    }
  };
}

function isRefusal(error: unknown): error is ConsonanceError {
  return error instanceof Error && "code" in error && typeof error.code === "string";
}
