import { type ConsonanceError, messageOf } from "../errors.js";
import * as full from "../glue/full.js";
import { arraysIn, type Reply, type Request } from "./protocol.js";

type Exports = Record<string, (...args: unknown[]) => unknown>;

/** The worker's side: runs the wasm export that each request names, and keeps nothing. */
export function serve(
  post: (reply: Reply, transfer: ArrayBuffer[]) => void,
): (request: Request) => void {
  let memory: WebAssembly.Memory;
  let onAnswer: (answer: Float64Array) => void;
  const reply = (message: Reply, ...others: ArrayBuffer[]): void =>
    post(message, [...arraysIn(message).map(({ buffer }) => buffer), ...others]);

  const callBack = (value: unknown): Promise<Float64Array> => {
    reply({ type: "callback", value });
    return new Promise((resolve) => (onAnswer = resolve));
  };

  const run = async (request: Extract<Request, { name: string }>): Promise<void> => {
    const { name, args, callback, parcel } = request;
    if (callback >= 0) args[callback] = callBack;
    try {
      const value = await (full as unknown as Exports)[name]?.(...args);
      reply({ type: "result", value, memoryBytes: memory.buffer.byteLength, parcel }, parcel);
    } catch (error) {
      if (isRefusal(error)) {
        const { code, message, field } = error;
        reply({ type: "error", code, message, field, memoryBytes: memory.buffer.byteLength });
      } else reply({ type: "crash", reason: messageOf(error) });
    }
  };
  return (request) => {
    if ("module" in request) ({ memory } = full.initSync(request));
    else if ("answer" in request) onAnswer(request.answer);
    else void run(request);
  };
}

function isRefusal(error: unknown): error is ConsonanceError {
  return error instanceof Error && "code" in error && typeof error.code === "string";
}
