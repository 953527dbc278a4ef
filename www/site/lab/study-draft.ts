import { initialState, Task } from "@lit/task";
import {
  type CaseOptions,
  type CaseQuota,
  type CaseStudy,
  compare,
  type Comparison,
  readStudy,
  type StudyFile,
  studyFromModels,
} from "consonance";
import { type Experiment, Turns, type Update } from "consonance/elements";
import type { ReactiveControllerHost } from "lit";
import { current } from "./pipeline.js";
import type { Wording } from "../../messages/templates/datasets.js";

/** What the researcher has chosen. */
export interface Draft extends Partial<Wording> {
  columns: string[];
  quota?: CaseQuota;
}

export interface Drawn extends CaseStudy {
  /** The old model against each update, in the rounds after the update. */
  inRounds: [plain: Comparison, dissonance: Comparison];
}

interface Host extends ReactiveControllerHost {
  draft: Draft;
  /** Unset while there is nothing to study, or nobody is looking. */
  readonly subject?: [Experiment, Update];
}

/** Ids and free text are ignored by the models, and are not offered either. */
export const offeredColumns = ({ table, design }: Experiment): string[] =>
  table.columns
    .filter(({ name, kind }) => name !== design.label && kind !== "ignored")
    .map(({ name }) => name);

async function draw(
  [experiment, update]: [Experiment, Update],
  choices: Pick<CaseOptions, "columns" | "quota">,
  signal: AbortSignal,
): Promise<Drawn> {
  const { baseline, plain, design } = experiment;
  const models = { old: baseline.model, plain: plain.model, dissonance: update.model };
  const made = await studyFromModels(baseline.split.test, {
    ...models,
    ...choices,
    seed: design.seed,
  });
  if (signal.aborted) throw signal.reason;
  const { cases, arms = [] } = made.study;
  const rows = (arms[0]?.phases?.[0]?.rows ?? []).flatMap((at) => cases?.rows[at] ?? []);
  const advice = (model: number): number[] => rows.map((row) => Number(row.advice[model]));
  const truth = rows.map((row) => Number(row.truth));
  const against = (model: number): Promise<Comparison> =>
    compare({ truth, old: advice(0), new: advice(model) });
  return { ...made, inRounds: await Promise.all([against(1), against(2)]) };
}

/** The study in the researcher's words, checked. */
export async function worded(drawn: StudyFile, draft: Draft): Promise<StudyFile> {
  const { cases } = drawn;
  if (!cases) return drawn;
  const { positive = cases.positive, negative = cases.negative, terms = "" } = draft;
  const wording = { positive: positive.trim(), negative: negative.trim(), terms: terms.trim() };
  const study = { ...drawn, cases: { ...cases, ...wording } };
  await readStudy(study);
  return study;
}

/** The steps from a draft to a study. Each runs again when its inputs change. */
export class StudySteps {
  readonly drawn;
  /** The study as it would be published. There is none until a column is ticked. */
  readonly study;

  constructor(host: Host) {
    const turns = new Turns();
    this.drawn = new Task(host, {
      args: () => [host.subject, host.draft.columns, host.draft.quota] as const,
      task: async ([subject, ticked, quota], { signal }): Promise<Drawn | typeof initialState> => {
        if (!subject) return initialState;
        // The draw does not depend on the columns, so any one gives its figures meanwhile.
        const columns = ticked.length ? ticked : offeredColumns(subject[0]).slice(0, 1);
        return turns.take(signal, () => draw(subject, { columns, quota }, signal));
      },
    });

    this.study = new Task(host, {
      args: () => [current(this.drawn), host.draft] as const,
      task: async ([drawn, draft]): Promise<StudyFile | typeof initialState> => {
        return drawn && draft.columns.length > 0 ? worded(drawn.study, draft) : initialState;
      },
    });
  }
}
