import type { ArmOutline, Problem, Progress, Study, StudyFile, StudyOutline } from "consonance";
import type { TemplateResult } from "lit";
import type { Form } from "../forms/form.js";
import type { Plan } from "../forms/plan.js";
import type { Money } from "../messages/money.js";
import type { TaskKind } from "./kinds.js";

/** A study that the Start step offers. The designer adds the language, the currency and default texts. */
export interface Start {
  /** Unique among all tasks. */
  id: string;
  question: string;
  origin: string;
  /** What is being done, if building takes a while. */
  activity?: string;
  /** Whether it has to be built again for another language. */
  needsLanguage?: boolean;
  build(options: {
    language: string;
    onProgress: (progress: Progress) => void;
    signal: AbortSignal;
  }): StudyFile | Promise<StudyFile>;
}

/** What the preview shows. `stop` is a position among the task's `stops`. */
export interface PreviewView {
  arm?: number;
  screen?: string;
  stop?: number;
}

/** What a task's steps are drawn from. `Own` is the task's part of an arm's outline. */
export interface DesignContext<Own = unknown> {
  form: Form;
  money: Money;
  plan: Plan;
  /** The study as JSON, without its texts and destinations. Unset while it is impossible. */
  game?: string;
  /** Of the study as it is now. Unset while it is impossible. */
  outline?: StudyOutline<Own>;
  /** Of its last possible version, for a figure that says so. */
  lastOutline?: StudyOutline<Own>;
  preview: (view: PreviewView) => void;
}

export interface TaskStep<Own> {
  name: string;
  heading: string;
  render(context: DesignContext<Own>): TemplateResult;
}

/** A default that follows the settings until the researcher edits it. */
export interface Default {
  path: string;
  /** The field in words. */
  label: string;
  value: unknown;
}

/** Data in the study's file that the researcher has to confirm before it is published. */
export interface PublicData {
  /** A confirmation lapses when this changes. */
  subject: object;
  summary: string;
  table: TemplateResult;
}

/** A task's part of the designer. Only `starts` and `settings` are required. */
export interface TaskDesign<Own = unknown> {
  starts: Start[];
  /** The step that edits the task's own fields. */
  settings: TaskStep<Own>;
  /** The step that works out the size and the cost. */
  planning?: TaskStep<Own>;
  /** By path, such as `texts.instructions`. Without any, the study gets the consent template. */
  defaults?(study: Study): Default[];
  /** What a participant can earn, as labelled rows of the ethics sheet. `game` is a possible study. */
  earnings?(game: Study, outline: StudyOutline<Own>): Promise<[label: string, text: string][]>;
  /** Fills in the task's fields of a file that the engine refuses, so that the form can show it. */
  complete?(study: Study): Study;
  /** Moves one of the engine's problems to the form's field, or words it as the form does. */
  place?(problem: Problem, study: Study): Problem;
  /** What the participant's page adds below the instructions. */
  addedToInstructions?: string;
  /** The rounds that the preview can jump to. By default, the first. */
  stops?(arm: ArmOutline<Own>): { label: string; round: number }[];
  /** What the preview opens on. */
  firstView?(study: Study): PreviewView;
  /** A screen between the rounds and the debrief. */
  report?: {
    label: string;
    /** What it adds to a record, for the ethics sheet. */
    recorded: string;
    isOn(study: Study): boolean;
    fields(form: Form): TemplateResult;
  };
  publicData?(study: Study): PublicData | undefined;
}

export async function loadDesign(kind: TaskKind): Promise<TaskDesign> {
  const module = (await import(`./${kind}/design.ts`)) as { design: TaskDesign };
  return module.design;
}
