import { failure, only } from "../errors.js";
import type { Destination, RunRecord } from "../game.js";
import { bodyFault } from "./body.js";
import { dataPipeFields, dataPipeUrl } from "./datapipe.js";
import { isTemporary, reasonFor, uploadError } from "./faults.js";
import { pause, post, type Reply, type RequestOptions } from "./request.js";

export interface SendOptions extends RequestOptions {
  /** The waits before each further try, after a server's error or no answer. */
  retryAfterMs?: number[];
}

export interface Receipt {
  /** The file's name at DataPipe. An endpoint names its own files. */
  fileName: string;
  /** The destination has the record, and will store it later. It must not be sent again. */
  queued: boolean;
}

const DEFAULT_RETRY_AFTER_MS = [1000, 2000, 4000];
/** A participant is waiting to start, and their id can pick an arm instead. */
const COUNTER_TIMEOUT_MS = 10_000;

export const randomName = (): string => crypto.getRandomValues(new Uint32Array(2)).join("");

/** A name for a record's file. It tells checkpoints apart, and holds no participant's id. */
export function recordFileName({ session, rounds }: RunRecord): string {
  return `${session?.id ?? randomName()}-${rounds.length}-${session?.state ?? "run"}.json`;
}

/** `sendRecord`, with the reply that was taken as the receipt. */
export async function deliver(
  destination: Destination,
  record: RunRecord,
  options: SendOptions,
): Promise<{ receipt: Receipt; reply: Reply }> {
  const { signal, retryAfterMs = DEFAULT_RETRY_AFTER_MS } = only(
    options,
    "signal",
    "timeoutMs",
    "retryAfterMs",
    "keepalive",
  );
  const isDataPipe = destination.kind === "datapipe";
  const url = isDataPipe ? dataPipeUrl(destination, "data") : destination.url;
  if (destination.kind === "download" || !url) {
    const message = "Only DataPipe, or an endpoint with a url, can be sent a record.";
    throw failure("invalid-option", message, { field: "destination" });
  }
  const firstName = recordFileName(record);
  const waits = [...retryAfterMs];
  const data = JSON.stringify(record);
  for (let fileName = firstName; ;) {
    const payload = { experimentID: destination.experimentId, filename: fileName, data };
    const reply = await post(url, isDataPipe ? payload : record, options);
    const { status } = reply;
    const isSuccess = isDataPipe ? status === 201 || status === 202 : status >= 200 && status < 300;
    if (isSuccess && !bodyFault(reply))
      return { receipt: { fileName, queued: status === 202 }, reply };

    const reason = reasonFor(destination, reply);
    // DataPipe keeps a file that it could make no metadata from, and queues it 15 minutes later.
    if (reason === "metadata-on") return { receipt: { fileName, queued: true }, reply };

    // The name may be taken by a try that failed halfway, so this proves nothing.
    const { error } = dataPipeFields(reply);
    const isTaken = error === "FILE_EXISTS" || error === "OSF_FILE_EXISTS";
    if (isDataPipe && isTaken && fileName === firstName) {
      fileName = firstName.replace(/\.json$/, `-${randomName()}.json`);
      continue;
    }
    const wait = isTemporary(reason) ? waits.shift() : undefined;
    if (wait === undefined) throw uploadError(reason, reply);
    await pause(wait, signal);
  }
}

/**
 * Sends a record to DataPipe or to an endpoint, and resolves only on a receipt. It rejects with an
 * `UploadError`: `refused` if trying again cannot help, and `unavailable` once its tries are used up.
 */
export async function sendRecord(
  destination: Destination,
  record: RunRecord,
  options: SendOptions = {},
): Promise<Receipt> {
  return (await deliver(destination, record, options)).receipt;
}

/** `nextCondition`, with the reply that held it. */
export async function takeCondition(
  destination: Destination,
  { signal, timeoutMs = COUNTER_TIMEOUT_MS }: RequestOptions,
): Promise<{ condition: number; reply: Reply }> {
  const payload = { experimentID: destination.experimentId };
  const reply = await post(dataPipeUrl(destination, "condition"), payload, { signal, timeoutMs });
  const { condition } = dataPipeFields(reply);
  if (reply.status === 200 && typeof condition === "number") return { condition, reply };
  throw uploadError(reasonFor(destination, reply), reply);
}

/**
 * The next number from DataPipe's counter, which goes round from 0. Every call uses a place, even
 * one whose answer is lost, so it is never retried: call it once for a participant.
 */
export async function nextCondition(
  destination: Destination,
  options: Pick<SendOptions, "signal" | "timeoutMs"> = {},
): Promise<number> {
  return (await takeCondition(destination, only(options, "signal", "timeoutMs"))).condition;
}
