import { onAbort } from "../abort.js";
import { cancelled } from "../errors.js";
import type { Cancellable } from "../pool.js";

export interface RequestOptions extends Cancellable {
  /** How long one request may take. */
  timeoutMs?: number;
  /** Lets a request outlive its page. Browsers allow such requests 64 kB between them. */
  keepalive?: boolean;
}

/** What came back from one request. */
export interface Reply {
  url: string;
  /** 0 if the request has an `outcome` in its place. */
  status: number;
  outcome?: "no-answer" | "timeout" | "redirect";
  text: string;
  /** `undefined` unless the text is JSON. */
  json?: unknown;
}

/** DataPipe itself gives up after 60 s. */
const DEFAULT_TIMEOUT_MS = 65_000;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Posts JSON with no cookie and no referrer, and follows no redirect. It rejects only when cancelled. */
export async function post(
  url: string,
  payload: object,
  { signal, timeoutMs = DEFAULT_TIMEOUT_MS, keepalive }: RequestOptions,
): Promise<Reply> {
  if (signal?.aborted) throw cancelled(signal);
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), timeoutMs);
  const unwatch = onAbort(signal, () => request.abort());
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(payload),
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: "manual",
      keepalive,
      signal: request.signal,
    });
    const { status, type } = response;
    if (type === "opaqueredirect" || (status >= 300 && status < 400)) {
      return { url, status: 0, outcome: "redirect", text: "" };
    }
    // A 200 may report a failure in its body. Any other status speaks for itself if that is cut off.
    const body = await (status === 200 ? response.text() : response.text().catch(() => ""));
    return { url, status, text: body.trim(), json: parse(body) };
  } catch {
    if (signal?.aborted) throw cancelled(signal);
    return { url, status: 0, outcome: request.signal.aborted ? "timeout" : "no-answer", text: "" };
  } finally {
    clearTimeout(timer);
    unwatch();
  }
}

/** Ends early when the signal is aborted, which the next request then reports. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      unwatch();
      resolve();
    };
    const timer = setTimeout(end, ms);
    const unwatch = onAbort(signal, end);
  });
}
