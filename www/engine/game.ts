import { failure, messageOf } from "./errors.js";
import type {
  Action,
  Feature,
  Feedback,
  Replay,
  RunOptions,
  RunRecord,
  RunState,
  StudyFile,
  View,
} from "./glue/game.js";
import { toJson } from "./json.js";
import { player } from "./player.js";

export type {
  Action,
  ArmFile,
  CurvePoint,
  Feature,
  Feedback,
  Label,
  Literal,
  Payoff,
  PhaseFile,
  PhaseReport,
  PlayedRound,
  Replay,
  RunOptions,
  RunRecord,
  StudyFile,
  Update,
  View,
} from "./glue/game.js";

/** JSON as text, as UTF-8 bytes, or already parsed. */
export type JsonSource<T> = T | string | Uint8Array | ArrayBuffer;

/** A checked study with its settings filled in. It is plain JSON. */
export type Study = Required<StudyFile> & { features: Feature[] };

/** One participant's game. */
export interface Run {
  /** What the player may know now. It never holds the answer. */
  view: () => View;
  /** Answers the current round and moves on. `timeMs` counts from the start of the run. */
  act: (action: Action, timeMs: number) => Feedback;
  /** Everything shown and chosen so far, as plain JSON. */
  record: () => RunRecord;
}

function textOf(source: unknown, code: "invalid-study" | "invalid-record"): string {
  if (typeof source === "string") return source;
  const isBytes = ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
  if (!isBytes && Object.prototype.toString.call(source) !== "[object Object]") {
    throw failure(code, "Expected JSON as text, as bytes or as a plain object.");
  }
  try {
    if (!isBytes) return toJson(source as object);
    return new TextDecoder("utf-8", { fatal: true }).decode(source);
  } catch (cause) {
    const message = isBytes ? "This is not UTF-8 text. Save it as UTF-8 JSON." : messageOf(cause);
    throw failure(code, message, { cause });
  }
}

const studyText = (study: unknown): string => textOf(study, "invalid-study");
const recordText = (record: unknown): string => textOf(record, "invalid-record");

const asRun = (state: RunState): Run => ({
  view: () => state.view(),
  act: (action, timeMs) => state.act(action, timeMs),
  record: () => state.record(),
});

/**
 * Reads a study, or a config of the original CAJA. An impossible one is refused with the field
 * and what would make it possible; one that is accepted starts for every participant.
 */
export async function readStudy(source: JsonSource<StudyFile | object>): Promise<Study> {
  return (await player()).readStudy(studyText(source)) as Study;
}

/** Starts a game. The same study, participant and arm always give the same rounds. */
export async function startRun(study: JsonSource<StudyFile>, options: RunOptions): Promise<Run> {
  return asRun((await player()).RunState.start(studyText(study), toJson({ ...options })));
}

/** Goes on from where a record ends. Rejects an inconsistent record. */
export async function resumeRun(
  study: JsonSource<StudyFile>,
  record: JsonSource<RunRecord>,
): Promise<Run> {
  return asRun((await player()).RunState.resume(studyText(study), recordText(record)));
}

/** Scores a record, finished or not, and reveals its boundaries. Rejects an inconsistent record. */
export async function replay(
  study: JsonSource<StudyFile>,
  record: JsonSource<RunRecord>,
): Promise<Replay> {
  return (await player()).replay(studyText(study), recordText(record));
}
