import type {
  Action as AnyAction,
  Cases,
  Feature,
  Feedback,
  Problem,
  Quiz,
  StudyOutline,
  Replay,
  RunOptions,
  RunRecord,
  RunState,
  StudyFile,
  View,
} from "./glue/game.js";
import { toJson } from "./json.js";
import { player } from "./player.js";
import { type JsonSource, recordText, studyText } from "./sources.js";

export type {
  EditedCase,
  Quiz,
  QuizView,
  ShownExplanation,
  SimulatedGain,
  ArmFile,
  ArmOutline,
  CaseRow,
  Cases,
  Codes,
  Destination,
  Gap,
  Problem,
  Question,
  Recruiter,
  Report,
  Session,
  SessionKind,
  SessionState,
  StudyOutline,
  Texts,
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

/** A choice in the game. */
export type Action = Extract<AnyAction, "accept" | "compute">;
/** In a quiz: what the model will say, or `"next"` to go on from an example. */
export type Answer = Exclude<AnyAction, Action>;

/** A checked study with its settings filled in. It is plain JSON. */
export type Study = Required<Omit<StudyFile, "$schema" | "cases" | "features" | "quiz">> & {
  features: Feature[];
  cases?: Cases;
  quiz?: Quiz;
};

/** One participant's game. */
export interface Run {
  /** What the player may know now. It never holds the answer. */
  view: () => View;
  /** Answers the current round and moves on. `timeMs` counts from the start of the run. */
  act: (action: Action, timeMs: number) => Feedback;
  /** The same for a quiz, which gives no feedback. */
  answer: (answer: Answer, timeMs: number) => void;
  /** Everything shown and chosen so far, as plain JSON. */
  record: () => RunRecord;
}

const asRun = (state: RunState): Run => ({
  view: () => state.view(),
  act: (action, timeMs) => state.act(action, timeMs),
  answer: (answer, timeMs) => state.answer(answer, timeMs),
  record: () => state.record(),
});

/** Answers the current round of a game or a quiz without thought, for a preview or a test. */
export function skipRound(run: Run): void {
  const { quiz } = run.view();
  if (quiz) run.answer(quiz.task === "example" ? "next" : "positive", 0);
  else run.act("compute", 0);
}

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

/** A study's identity, and each arm's link code, length and checkpoints. */
export async function outlineStudy(study: JsonSource<StudyFile>): Promise<StudyOutline> {
  return (await player()).outlineStudy(studyText(study));
}

/** What keeps a study from being run with people, by field. It is empty when the study is ready. */
export async function studyProblems(study: JsonSource<StudyFile | object>): Promise<Problem[]> {
  return (await player()).studyProblems(studyText(study));
}

/** A record as a string that a participant can paste into a message. */
export async function recoveryString(record: JsonSource<RunRecord>): Promise<string> {
  return (await player()).recoveryString(recordText(record));
}

/** The record in a message that holds a recovery string. */
export async function recoverRecord(
  study: JsonSource<StudyFile>,
  message: string,
): Promise<RunRecord> {
  return (await player()).recoverRecord(studyText(study), recordText(message));
}
