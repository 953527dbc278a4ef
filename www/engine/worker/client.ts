import { host } from "#host";
import { onAbort } from "../abort.js";
import { compile } from "../compile.js";
import { cancelled, failure, messageOf } from "../errors.js";
import type { Thread } from "../host/host.js";
import { lazily } from "../lazily.js";
import type { Reply } from "./protocol.js";
import { stage } from "./stage.js";

/** Wasm memory never shrinks, so a worker that grew past this is replaced after its job. */
const MOST_IDLE_BYTES = 256 << 20;
const MOST_SPARE_BYTES = 32 << 20;

const fullModule = /* @__PURE__ */ lazily(() => compile(new URL("./full.wasm", import.meta.url)));

/** The caller's side of one worker, which runs one job at a time. */
export class WorkerClient {
  alive = true;
  #thread?: Thread;
  #spare?: ArrayBuffer;
  #onReply?: (reply: Reply) => void;

  async run(name: string, args: unknown[], signal?: AbortSignal): Promise<unknown> {
    const callback = args.findIndex((arg) => typeof arg === "function");
    const onCallback = args[callback] as (value: unknown) => unknown;
    const thread = (this.#thread ??= await this.#spawn());
    let unwatch: (() => void) | undefined;
    let isOver = false;
    try {
      thread.setBusy(true);
      const sendable = args.map((arg, at) => (at === callback ? null : arg));
      const staged = await stage(sendable, this.#spare);
      if (signal?.aborted) throw cancelled(signal);
      if (!this.alive) throw failure("crashed", "The worker could not be started.");
      return await new Promise((resolve, reject) => {
        const abandon = (error: Error): void => {
          if (!isOver) this.#stop();
          reject(error);
        };
        // Wasm cannot be interrupted, so cancelling ends the worker.
        unwatch = onAbort(signal, (signal) => abandon(cancelled(signal)));
        const sendBack = (answer: unknown): void => {
          if (!isOver && answer instanceof Float64Array) thread.send({ answer });
        };
        this.#onReply = (reply) => {
          if (reply.type === "callback") {
            try {
              Promise.resolve(onCallback(reply.value)).then(sendBack, abandon);
            } catch (error) {
              abandon(error as Error);
            }
          } else if (reply.type === "crash") {
            const message = `The worker stopped, perhaps for lack of memory (${reply.reason}).`;
            abandon(failure("crashed", message));
          } else {
            if (reply.memoryBytes > MOST_IDLE_BYTES) this.#stop();
            if (reply.type === "result") {
              if (reply.parcel.byteLength <= MOST_SPARE_BYTES) this.#spare = reply.parcel;
              resolve(reply.value);
            } else reject(failure(reply.code, reply.message, { field: reply.field }));
          }
        };
        try {
          thread.send({ name, callback, ...staged }, [staged.parcel]);
        } catch (cause) {
          reject(failure("invalid-option", `Arguments must be plain data: ${messageOf(cause)}`));
        }
      });
    } finally {
      isOver = true;
      unwatch?.();
      this.#onReply = undefined;
      thread.setBusy(false);
    }
  }

  async #spawn(): Promise<Thread> {
    const module = await fullModule();
    const thread = await host.spawn({
      onReply: (reply) => this.#onReply?.(reply),
      onDeath: (reason) => {
        this.#onReply?.({ type: "crash", reason });
        this.#stop();
      },
    });
    thread.send({ module });
    return thread;
  }

  #stop(): void {
    this.alive = false;
    this.#onReply = undefined;
    this.#thread?.stop();
  }
}
