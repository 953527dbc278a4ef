import { outlineStudy, type PhaseReport, replay, type StudyOutline, startRun } from "consonance";
import type { Action, Run } from "consonance";

/** A game as the engine will play it, with every inherited setting worked out. */
export interface Survey {
  outline: StudyOutline;
  arms: SurveyedArm[];
}

export interface SurveyedArm {
  name: string;
  /** The shared phases, then the arm's own. */
  phases: PhaseReport[];
  /** The bonus of someone who makes the better choice in every round, by skill or by luck. */
  ceiling: number;
}

function playOut(run: Run, action: Action): number[] {
  return Array.from({ length: run.view().rounds }, () => run.act(action, 0).reward);
}

async function surveyArm(game: string, arm: string): Promise<SurveyedArm> {
  const start = (): Promise<Run> => startRun(game, { participant: "survey", arm });
  const [accepter, computer] = await Promise.all([start(), start()]);
  const computed = playOut(computer, "compute");
  const ceiling = playOut(accepter, "accept").reduce(
    (total, reward, at) => Math.max(0, total + Math.max(reward, computed[at] ?? 0)),
    0,
  );
  return { name: arm, phases: (await replay(game, accepter.record())).phases, ceiling };
}

export async function survey(game: string): Promise<Survey> {
  const outline = await outlineStudy(game);
  return {
    outline,
    arms: await Promise.all(outline.arms.map(({ name }) => surveyArm(game, name))),
  };
}
