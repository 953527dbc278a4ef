import { cancelled, failure, messageOf, only } from "./errors.js";
import {
  type Destination,
  readStudy,
  type RunRecord,
  skipRound,
  startRun,
  type StudyFile,
} from "./game.js";
import type { Cancellable } from "./pool.js";
import type { JsonSource } from "./sources.js";

export interface SendOptions extends Cancellable {
  /** The waits before each further try, after a server's error or no answer. */
  retryAfterMs?: number[];
  /** How long one request may take. */
  timeoutMs?: number;
}

export interface Receipt {
  /** The file's name at DataPipe. An endpoint names its own files. */
  fileName: string;
  /** The destination has the record, and will store it later. It must not be sent again. */
  queued: boolean;
}

const DATAPIPE = "https://pipe.jspsych.org";
const RETRY_AFTER_MS = [1000, 2000, 4000];
/** DataPipe itself gives up after 60 s. */
const TIMEOUT_MS = 65_000;
/** A participant is waiting to start, and their id can pick an arm instead. */
const COUNTER_TIMEOUT_MS = 10_000;

const REMEDIES = new Map([
  ["EXPERIMENT_NOT_FOUND", "Copy the experiment's id again from DataPipe's dashboard."],
  ["DATA_COLLECTION_NOT_ACTIVE", "Enable data collection on the experiment's dashboard."],
  ["SESSION_LIMIT_REACHED", "Raise the experiment's session limit: every file counts toward it."],
  ["INVALID_DATA", "Let the experiment's validation allow JSON, and require only trial_type."],
  ["EXPERIMENT_FINALIZED", "The experiment is closed for good. Make a new one."],
  ["CONDITION_ASSIGNMENT_NOT_ACTIVE", "Enable condition assignment on the experiment's dashboard."],
]);

interface Answer {
  /** 0 if none came. */
  status: number;
  /** A redirect or a web page, such as a login form gives. */
  isDetour: boolean;
  body: { error?: unknown; message?: unknown; condition?: unknown };
}

const randomName = (): string => crypto.getRandomValues(new Uint32Array(2)).join("");

function fieldsOf(text: string): Answer["body"] {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}

async function post(
  url: string,
  payload: object,
  { signal, timeoutMs = TIMEOUT_MS }: SendOptions,
): Promise<Answer> {
  if (signal?.aborted) throw cancelled(signal);
  // Not AbortSignal.any, which Safari gained long after WebAssembly with SIMD.
  const request = new AbortController();
  const stop = (): void => request.abort();
  const timer = setTimeout(stop, timeoutMs);
  signal?.addEventListener("abort", stop);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(payload),
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: "manual",
      signal: request.signal,
    });
    const { status, type } = response;
    // The status of a 201 or 202 is a receipt, even if the rest is cut off.
    const text = await (status === 200 ? response.text() : response.text().catch(() => ""));
    const isRedirect = type === "opaqueredirect" || (status >= 300 && status < 400);
    const isPage = response.ok && /^\s*<(!doctype|html)/i.test(text);
    return { status, isDetour: isRedirect || isPage, body: fieldsOf(text) };
  } catch (error) {
    if (signal?.aborted) throw cancelled(signal);
    const message = request.signal.aborted ? "it took too long" : messageOf(error);
    return { status: 0, isDetour: false, body: { message } };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** Ends early when the signal is aborted, which the next request then reports. */
function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}

const mayPass = ({ status, isDetour }: Answer): boolean =>
  !isDetour && (status >= 500 || [0, 408, 429].includes(status));

/** What to do about silence. DataPipe allows other sites, and its public address is not typed. */
function remedyForSilence({ kind, url }: Destination): string {
  if (kind !== "datapipe")
    return "Check the address, and that it allows requests from other sites (CORS).";
  return `Check your connection${url ? " and the server's address" : ""}, and try again.`;
}

function explain(destination: Destination, url: string, answer: Answer): string {
  const { status, isDetour, body } = answer;
  const { error, message } = body;
  if (isDetour) {
    return `${url} answered with a redirect or a web page, not a receipt. Give the final address, which must not ask for a login.`;
  }
  if (status === 0) {
    return `${url} did not answer (${String(message)}). ${remedyForSilence(destination)}`;
  }
  const code = typeof error === "string" ? error : "";
  const remedy =
    REMEDIES.get(code) ??
    (typeof message === "string"
      ? message
      : "Check the address, and that it takes a POST of JSON.");
  return `${url} answered ${`${status} ${code}`.trim()}. ${remedy.slice(0, 300)}`;
}

const faultOf = (destination: Destination, url: string, answer: Answer): Error =>
  failure(mayPass(answer) ? "unavailable" : "refused", explain(destination, url, answer));

const pipeUrl = ({ url }: Destination, path: string): string =>
  `${(url || DATAPIPE).replace(/\/+$/, "")}/api/${path}/`;

/** A name for a record's file. It tells checkpoints apart, and holds no participant's id. */
export function recordFileName({ session, rounds }: RunRecord): string {
  return `${session?.id ?? randomName()}-${rounds.length}-${session?.state ?? "run"}.json`;
}

/**
 * Sends a record to DataPipe or to an endpoint, and resolves only on a receipt. It rejects with
 * the code `refused` if trying again cannot help, and `unavailable` once its tries are used up.
 */
export async function sendRecord(
  destination: Destination,
  record: RunRecord,
  options: SendOptions = {},
): Promise<Receipt> {
  const { signal, retryAfterMs = RETRY_AFTER_MS } = only(
    options,
    "signal",
    "timeoutMs",
    "retryAfterMs",
  );
  const isPipe = destination.kind === "datapipe";
  const url = isPipe ? pipeUrl(destination, "data") : destination.url;
  if (destination.kind === "download" || !url) {
    const message = "Only DataPipe, or an endpoint with a url, can be sent a record.";
    throw failure("invalid-option", message, { field: "destination" });
  }
  const firstName = recordFileName(record);
  const waits = [...retryAfterMs];
  const data = JSON.stringify(record);
  for (let fileName = firstName; ;) {
    const payload = { experimentID: destination.experimentId, filename: fileName, data };
    const answer = await post(url, isPipe ? payload : record, options);
    const { status, isDetour, body } = answer;
    const isSuccess = isPipe ? status === 201 || status === 202 : status >= 200 && status < 300;
    if (isSuccess && !isDetour && !body.error) return { fileName, queued: status === 202 };

    // The name may be taken by a try that failed halfway, so this proves nothing.
    const isTaken = body.error === "FILE_EXISTS" || body.error === "OSF_FILE_EXISTS";
    if (isPipe && isTaken && fileName === firstName) {
      fileName = firstName.replace(/\.json$/, `-${randomName()}.json`);
      continue;
    }
    const wait = mayPass(answer) ? waits.shift() : undefined;
    if (wait === undefined) throw faultOf(destination, url, answer);
    await pause(wait, signal);
  }
}

/**
 * Proves one of a study's destinations with a record that is marked as a test. It takes no place
 * in DataPipe's counter. The message of a rejection says what to mend.
 */
export async function testDestination(
  study: JsonSource<StudyFile>,
  index: number,
  options: SendOptions = {},
): Promise<Receipt> {
  const destination = (await readStudy(study)).destinations[index];
  if (!destination) {
    throw failure("invalid-option", `The study has no destination ${index}.`, { field: "index" });
  }
  const run = await startRun(study, { participant: "test" });
  // Played out, so that a limit on a request's size shows now.
  while (!run.view().done) skipRound(run);
  const id = `test-${randomName()}`;
  const session = { id, kind: "test", state: "complete", startedAt: Date.now() } as const;
  return sendRecord(
    destination,
    { ...run.record(), session },
    { retryAfterMs: [1000], ...options },
  );
}

/**
 * The next number from DataPipe's counter, which goes round from 0. Every call uses a place, even
 * one whose answer is lost, so it is never retried: call it once for a participant.
 */
export async function nextCondition(
  destination: Destination,
  options: Omit<SendOptions, "retryAfterMs"> = {},
): Promise<number> {
  const { signal, timeoutMs = COUNTER_TIMEOUT_MS } = only(options, "signal", "timeoutMs");
  const url = pipeUrl(destination, "condition");
  const answer = await post(url, { experimentID: destination.experimentId }, { signal, timeoutMs });
  const { condition } = answer.body;
  if (answer.status === 200 && typeof condition === "number") return condition;
  throw faultOf(destination, url, answer);
}
