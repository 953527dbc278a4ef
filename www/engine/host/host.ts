import { cancelled, failure, messageOf } from "../errors.js";
import type { Reply, Request } from "../worker/protocol.js";

/** What differs between Node and a browser. */
export interface Host {
  cores: () => number;
  /** Reads a file of the package, or a web address. */
  read: (url: URL, signal?: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>;
  /** A timer that keeps no Node program running. It gives the function that calls it off. */
  later: (act: () => void, ms: number) => () => void;
  spawn: (listeners: Listeners) => Promise<Thread>;
}

export interface Listeners {
  onReply: (reply: Reply) => void;
  onDeath: (reason: string) => void;
}

export interface Thread {
  send: (request: Request, transfer?: ArrayBuffer[]) => void;
  /** An idle thread must not keep a Node program running. */
  setBusy: (busy: boolean) => void;
  stop: () => void;
}

export async function download(url: URL, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url, { signal, referrerPolicy: "no-referrer" });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    if (signal?.aborted) throw cancelled(signal);
    throw failure("unavailable", `Could not load ${url.href} (${messageOf(cause)}).`, { cause });
  }
}
