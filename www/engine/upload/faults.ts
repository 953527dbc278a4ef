import { type ConsonanceError, failure } from "../errors.js";
import type { Destination } from "../game.js";
import { bodyFault } from "./body.js";
import { dataPipeFields } from "./datapipe.js";
import type { Reply } from "./request.js";

const ADVICE = {
  "no-answer":
    "Check your connection and the address, and that it allows requests from other sites (CORS).",
  offline: "Check your connection, and try again.",
  timeout: "It took too long. Try again later.",
  redirect: "Give the final address, which must not ask for a login.",
  html: "It sent a web page or a script's warning, not a receipt. It must not ask for a login.",
  "reported-failure": "Its reply reports a failure. See the server's log.",
  "unclear-reply": "Its reply is not a receipt. Check the address, and what the server prints.",
  unauthorized: "Participants send no login, key or cookie. Let anyone post to this address.",
  "not-found": "Nothing is at this address. Check its spelling.",
  "wrong-method":
    "This address takes no POST. A host of static files, such as GitHub Pages, cannot store records.",
  "too-large": "Raise the server's limit on the size of a request.",
  "wrong-type": "Let the server take a body of the type application/json.",
  "rate-limited": "Raise the server's rate limit, or let fewer people take part at once.",
  "server-error": "The server failed. Try again later, and see its log if it is yours.",
  "bad-request": "The server would not take the request. Its reply may say why.",
  "unknown-experiment": "Copy the experiment's id again from DataPipe's dashboard.",
  "collection-off": "Enable data collection on the experiment's dashboard.",
  "session-limit": "Raise the experiment's session limit: every file counts toward it.",
  validation: "Let the experiment's validation allow JSON, and require only trial_type.",
  finalized: "The experiment is closed for good. Make a new one.",
  storage: "Connect your storage provider again in DataPipe's account settings.",
  "metadata-on":
    "Switch off Psych-DS metadata. If a first upload has locked the switch, make a new experiment.",
  "counter-off": "Enable condition assignment on the experiment's dashboard.",
  "counter-size": "Set the experiment's number of conditions to the number of arms.",
};

export type UploadReason = keyof typeof ADVICE;

/** How `sendRecord`, `testDestination` and `nextCondition` reject when a destination is at fault. */
export interface UploadError extends ConsonanceError {
  reason: UploadReason;
  url: string;
  /** 0 after a redirect, or if no answer came. */
  status: number;
  /** The start of the body, which is the server's own text: never show it as HTML. */
  reply: string;
  /** With `counter-size`: the study's arms, and how many conditions the counter has at least. */
  arms?: number;
  conditions?: number;
}

const BY_STATUS: Partial<Record<number, UploadReason>> = {
  401: "unauthorized",
  403: "unauthorized",
  404: "not-found",
  405: "wrong-method",
  408: "timeout",
  410: "not-found",
  413: "too-large",
  415: "wrong-type",
  429: "rate-limited",
  501: "wrong-method",
};

const BY_DATAPIPE_ERROR = new Map<unknown, UploadReason>([
  ["EXPERIMENT_NOT_FOUND", "unknown-experiment"],
  ["DATA_COLLECTION_NOT_ACTIVE", "collection-off"],
  ["SESSION_LIMIT_REACHED", "session-limit"],
  ["INVALID_DATA", "validation"],
  ["EXPERIMENT_FINALIZED", "finalized"],
  ["PROVIDER_NOT_CONNECTED", "storage"],
  ["PROVIDER_TOKEN_EXPIRED", "storage"],
  ["INVALID_REFRESH_TOKEN", "storage"],
  ["INVALID_OSF_TOKEN", "storage"],
  ["METADATA_ERROR", "metadata-on"],
  ["CONDITION_ASSIGNMENT_NOT_ACTIVE", "counter-off"],
]);

const TEMPORARY: UploadReason[] = [
  "no-answer",
  "offline",
  "timeout",
  "rate-limited",
  "server-error",
];
const MAX_REPLY_LENGTH = 1000;

export const isTemporary = (reason: UploadReason): boolean => TEMPORARY.includes(reason);

export const excerpt = ({ text }: Reply): string => text.slice(0, MAX_REPLY_LENGTH);

/** Why a reply is not the one that was wanted. */
export function reasonFor({ kind, url }: Destination, reply: Reply): UploadReason {
  const { status, outcome } = reply;
  // Only DataPipe's public server needs no address, and it allows other sites.
  if (outcome) return outcome === "no-answer" && !url ? "offline" : outcome;
  const named =
    kind === "datapipe" ? BY_DATAPIPE_ERROR.get(dataPipeFields(reply).error) : undefined;
  if (named) return named;
  if (status < 300) return bodyFault(reply) ?? "unclear-reply";
  return BY_STATUS[status] ?? (status >= 500 ? "server-error" : "bad-request");
}

function whatHappened(reply: Reply): string {
  if (reply.outcome) return reply.outcome === "redirect" ? "redirected" : "did not answer";
  const { error } = dataPipeFields(reply);
  return `answered ${reply.status}${typeof error === "string" ? ` ${error.slice(0, 100)}` : ""}`;
}

export function uploadError(
  reason: UploadReason,
  reply: Reply,
  happened = whatHappened(reply),
): UploadError {
  const { url, status } = reply;
  const code = isTemporary(reason) ? "unavailable" : "refused";
  const error = failure(code, `${url} ${happened}. ${ADVICE[reason]}`);
  return Object.assign(error, { reason, url, status, reply: excerpt(reply) });
}
