import { outlineStudy, type PhaseReport, replay, type StudyOutline, startRun } from "consonance";
import { nextTask } from "consonance/elements";

/** A game as the engine will play it, with every inherited setting worked out. */
export interface Survey {
  outline: StudyOutline;
  arms: SurveyedArm[];
}

export interface SurveyedArm {
  name: string;
  /** The shared phases, then the arm's own. */
  phases: PhaseReport[];
}

/** What earns a phase, or its arm, the accent of "newly wrong" on every page. */
export const bringsNewErrors = ({ update, compatibility }: PhaseReport): boolean =>
  compatibility === null ? update === "incompatible" : compatibility < 1;

async function surveyArm(game: string, arm: string): Promise<SurveyedArm> {
  const run = await startRun(game, { participant: "survey", arm });
  for (let left = run.view().rounds; left > 0; left--) run.act("accept", 0);
  return { name: arm, phases: (await replay(game, run.record())).phases };
}

/** The games run on the page's own thread, so each arm gets a task of its own. */
export async function survey(game: string, signal: AbortSignal): Promise<Survey> {
  await nextTask();
  signal.throwIfAborted();
  const [outline, arms] = [await outlineStudy(game), [] as SurveyedArm[]];
  for (const { name } of outline.arms) {
    await nextTask();
    signal.throwIfAborted();
    arms.push(await surveyArm(game, name));
  }
  return { outline, arms };
}
