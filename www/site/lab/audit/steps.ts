import { initialState, Task } from "@lit/task";
import {
  type AnswerOptions,
  type Audit,
  audit,
  type ColumnKind,
  type Curves,
  describeLabel,
  type Goal,
  type Guess,
  guessColumns,
  type JoinOptions,
  joinPredictions,
  type ModelRepair,
  type NoiseFloor,
  noiseFloor,
  protect,
  protectPredictions,
  type ReadOptions,
  readTable,
  type RepairedPredictions,
  setKinds,
  sweepPredictions,
  type Table,
} from "consonance";
import { LAMBDAS, type Trained } from "consonance/elements";
import type { ReactiveControllerHost } from "lit";
import { current } from "../pipeline.js";

/** What the visitor has decided about their files. */
export interface FileChoices {
  read?: ReadOptions;
  join?: JoinOptions;
  kinds?: Record<string, ColumnKind>;
  answers?: AnswerOptions;
}

interface Host extends ReactiveControllerHost {
  /** One file or an old and a new one, or else the lab's own update. */
  readonly subject?: { files: File[] } | { trained: Trained };
  choices: FileChoices;
  trusted: string;
  goal: Goal;
}

export interface Subject {
  table: Table;
  reading?: AnswerOptions;
  trained?: Trained;
}

type Step<Value> = Promise<Value | typeof initialState>;

async function readNamed(
  file: File,
  options: ReadOptions & { signal: AbortSignal },
): Promise<Table> {
  return readTable(file, options).catch((error: unknown) => {
    if (error instanceof Error) error.message = `${file.name}: ${error.message}`;
    throw error;
  });
}

/** The steps from files to findings. Each runs again, cancelling itself, when its inputs change. */
export class AuditSteps {
  readonly tables;
  readonly joined;
  readonly subject;
  readonly classes;
  readonly audit;
  readonly withRule;
  readonly repair;
  readonly curves;
  readonly noise;

  constructor(host: Host) {
    const given = (): { files?: File[]; trained?: Trained } => host.subject ?? {};

    this.tables = new Task(host, {
      args: () => [given().files, host.choices.read] as const,
      task: async ([files, read], { signal }): Step<Table[]> =>
        files?.length
          ? Promise.all(files.map((file) => readNamed(file, { ...read, signal })))
          : initialState,
    });

    this.joined = new Task(host, {
      args: () => [current(this.tables), host.choices.join] as const,
      task: async ([tables, join], { signal }): Step<{ table: Table; guess: Guess }> => {
        const [old, updated] = tables ?? [];
        if (!old) return initialState;
        const table = updated
          ? await joinPredictions({ old, new: updated }, { ...join, signal })
          : old;
        return { table, guess: await guessColumns(table, { signal }) };
      },
    });

    this.subject = new Task(host, {
      args: () =>
        [given().trained, current(this.joined), host.choices.kinds, host.choices.answers] as const,
      task: async ([trained, joined, kinds, reading], { signal }): Step<Subject> => {
        if (trained) return { ...trained[0].asPredictions(trained[1]), trained };
        if (!joined) return initialState;
        return {
          table: kinds ? await setKinds(joined.table, kinds, { signal }) : joined.table,
          reading,
        };
      },
    });

    this.audit = new Task(host, {
      args: () => [current(this.subject)] as const,
      task: async ([subject], { signal }): Step<[Subject, Audit]> =>
        subject
          ? [subject, await audit(subject.table, { ...subject.reading, signal })]
          : initialState,
    });

    this.classes = new Task(host, {
      args: () => [current(this.joined), host.choices.answers?.truth] as const,
      task: async ([joined, named], { signal }): Step<string[]> => {
        const label = named ?? joined?.guess.truth;
        const columns = joined?.table.columns.filter(({ name }) => name === label) ?? [];
        if (!joined || columns.length === 0) return initialState;
        const { classes } = await describeLabel({ ...joined.table, columns }, { signal });
        return classes.map(({ name }) => name);
      },
    });

    // Apart from the audit, so that a slip in the rule leaves the findings standing.
    this.withRule = new Task(host, {
      args: () => [current(this.audit)?.[0], host.trusted.trim()] as const,
      task: async ([subject, trusted], { signal }): Step<Audit> =>
        subject && trusted
          ? audit(subject.table, { ...subject.reading, trusted, signal })
          : initialState,
    });

    this.repair = new Task(host, {
      args: () => [current(this.audit)?.[0], host.goal] as const,
      task: async ([subject, goal], { signal }): Step<ModelRepair | RepairedPredictions> => {
        if (!subject) return initialState;
        const { table, reading, trained } = subject;
        if (!trained) return protectPredictions(table, { ...reading, ...goal, signal });
        const [experiment, { model }] = trained;
        const gate = await experiment.gateFor(goal.method ?? "margin");
        const { baseline } = experiment;
        return protect(baseline.model, model, baseline.split.test, { ...goal, gate, signal });
      },
    });

    this.curves = new Task(host, {
      args: () => [current(this.audit)?.[0]] as const,
      task: async ([subject], { signal }): Step<Curves> =>
        subject
          ? sweepPredictions(subject.table, { ...subject.reading, lambdas: LAMBDAS, signal })
          : initialState,
    });

    this.noise = new Task(host, {
      args: () => [given().trained?.[0]] as const,
      task: async ([experiment], { signal }): Step<NoiseFloor> => {
        if (!experiment) return initialState;
        const { label, positive, seed, old } = experiment.design;
        const { split } = experiment.baseline;
        return noiseFloor(split.old, split.test, { label, positive, seed, ...old, signal });
      },
    });
  }
}
