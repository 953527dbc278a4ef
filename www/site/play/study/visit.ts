import {
  type ArmOutline,
  nextCondition,
  outlineStudy,
  recoveryString,
  type Report,
  resumeRun,
  type Run,
  type RunRecord,
  type Session,
  startRun,
  type Study,
  type StudyOutline,
} from "consonance";
import { newId } from "../../shell/ids.js";
import { type Kind, kindOf } from "./kinds/kind.js";
import { Outbox } from "./outbox.js";
import { type Progress, save, setAside, type Stage } from "./storage.js";

const CHECK_TRIES = 2;
/** After this long the participant is offered the fallback, while the uploads go on. */
const PATIENCE_MS = 45_000;

export const newProgress = (study: Study, participant: string, linkedArm?: string): Progress => ({
  study,
  participant,
  linkedArm,
  stage: "consent",
  answers: [],
  checkTries: 0,
  draft: { rule: [[]], unsure: false, text: "" },
  receipts: [],
  savedAt: Date.now(),
});

/** One person's way through a study. Each step is stored before it is shown. */
export class Visit {
  onChange = (): void => undefined;
  run?: Run;
  /** False while the progress lives only in this page's memory. */
  isStored = true;
  /** Whether the participant still has to wait for the last record's upload. */
  isSending = false;
  recovery = "";
  readonly outbox: Outbox;
  #isMakingWay = false;

  /** Without a `key` to store it under, the visit is a preview. */
  static async open(progress: Progress, key?: string): Promise<Visit> {
    const [outline, kind] = await Promise.all([
      outlineStudy(progress.study),
      kindOf(progress.study),
    ]);
    const visit = new Visit(progress, outline, kind, key);
    await visit.#resume();
    return visit;
  }

  private constructor(
    readonly progress: Progress,
    readonly outline: StudyOutline,
    readonly kind: Kind,
    private readonly key?: string,
  ) {
    const destinations = this.isPreview ? [] : progress.study.destinations;
    this.outbox = new Outbox(destinations, progress.receipts, () => this.#update({}));
  }

  get isPreview(): boolean {
    return this.key === undefined;
  }

  /** The arms that the participant may be in. */
  get arms(): ArmOutline[] {
    const known = this.progress.record?.arm ?? this.progress.linkedArm;
    return this.outline.arms.filter(({ name }) => known === undefined || name === known);
  }

  get hasQuit(): boolean {
    return this.progress.record?.session.state === "quit";
  }

  /** Whether a finisher's answers are in this browser and nowhere else. */
  get isUndelivered(): boolean {
    const { record, isHandedOver } = this.progress;
    const hasFinished = record?.session.state === "complete" && !this.isPreview;
    return hasFinished && !this.outbox.isSafe && !isHandedOver;
  }

  /** Whether closing the page now could keep answers from the researcher. */
  get hasWorkAtRisk(): boolean {
    if (this.#isMakingWay) return false;
    const isUnstored = !this.isStored && this.progress.record?.session.state === "playing";
    return isUnstored || this.isUndelivered || (this.isSending && !this.outbox.isSafe);
  }

  go(stage: Stage): void {
    this.#update({ stage });
  }

  async leaveInstructions(): Promise<void> {
    if (this.progress.study.questions.length > 0) this.go("check");
    else await this.assign();
  }

  answer(question: number, option: number): void {
    const { study, answers } = this.progress;
    const chosen = (at: number): number | null =>
      at === question ? option : (answers[at] ?? null);
    this.#update({ answers: study.questions.map((_, at) => chosen(at)) });
  }

  async submitCheck(): Promise<void> {
    const { study, answers, stage } = this.progress;
    if (stage !== "check") return;
    const checkTries = ++this.progress.checkTries;
    if (study.questions.every(({ answer }, at) => answer === answers[at])) await this.assign();
    else this.#update({ answers: [], stage: checkTries < CHECK_TRIES ? "check" : "failed-check" });
  }

  async assign(): Promise<void> {
    // Stored first: if the page is reloaded at this stage, the counter may have given a place.
    this.go("assigning");
    await this.#start(this.progress.linkedArm ?? (await this.#countedArm()));
  }

  /** Stores the run with its newest choice. */
  played(record: RunRecord): void {
    this.#updateRecord(record);
    if (this.arms[0]?.checkpoints.includes(record.rounds.length)) this.#sendCheckpoint();
  }

  async endGame(): Promise<void> {
    if (this.progress.stage !== "game") return;
    if (this.progress.study.askForRule) this.go("report");
    else await this.#finish({ state: "complete" });
  }

  quit(): Promise<void> {
    return this.#finish({ state: "quit" });
  }

  editReport(changes: Report): void {
    this.#update({ draft: { ...this.progress.draft, ...changes } });
  }

  submitReport(): Promise<void> {
    const { rule, unsure, text } = this.progress.draft;
    const report = {
      rule: unsure ? [] : rule.filter((clause) => clause.length > 0),
      unsure,
      // Half of an emoji would make the whole record unreadable.
      text: text.trim().replace(/\p{Surrogate}/gu, "\uFFFD"),
    };
    return this.#finish({ state: "complete", report });
  }

  /** Sends the last record wherever it has not yet arrived. */
  async deliver(): Promise<void> {
    const { record } = this.progress;
    if (!record) return;
    this.isSending = true;
    this.onChange();
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const sending = Promise.race([this.outbox.send(record, "last"), patience]);
    this.recovery = await recoveryString(record);
    await sending;
    this.isSending = false;
    this.onChange();
  }

  noteHandedOver(): void {
    this.#update({ isHandedOver: true });
  }

  makeWayForNext(): void {
    this.#isMakingWay = true;
    if (this.key) setAside(this.key, this.progress);
    location.reload();
  }

  async #resume(): Promise<void> {
    const { study, record, stage, linkedArm, savedAt } = this.progress;
    if (stage === "assigning") return this.#start(linkedArm);
    if (!record) return;
    this.run = await resumeRun(study, record);
    if (record.session.state !== "playing") {
      void this.deliver();
      // One receipt is enough for someone who comes back.
      this.isSending = !this.outbox.isSafe;
      return;
    }
    const { done, round } = this.run.view();
    const gap = { round, ms: Math.max(0, Date.now() - savedAt) };
    if (!done) this.#updateRecord(record, { gaps: [...(record.session.gaps ?? []), gap] });
    this.#sendCheckpoint();
  }

  /** `undefined` leaves the choice to the hash of the participant's id. */
  async #countedArm(): Promise<string | undefined> {
    const counter = this.progress.study.destinations.find(({ assignsArms }) => assignsArms);
    if (!counter || this.isPreview || this.outline.arms.length < 2) return undefined;
    try {
      return this.outline.arms[await nextCondition(counter)]?.name;
    } catch (error) {
      console.warn(error);
      return undefined;
    }
  }

  async #start(arm: string | undefined): Promise<void> {
    const { study, participant, checkTries } = this.progress;
    this.run = await startRun(study, { participant, arm });
    const session: Session = {
      id: newId(),
      kind: this.isPreview ? "preview" : "real",
      state: "playing",
      startedAt: Date.now(),
      checkTries,
      gaps: [],
    };
    this.#update({ stage: "game", record: { ...this.run.record(), session } });
    this.#sendCheckpoint();
  }

  /** The last checkpoint that was reached, which a reload may have cut off. */
  #sendCheckpoint(): void {
    const { record } = this.progress;
    if (!record) return;
    const due = this.arms[0]?.checkpoints.findLast((rounds) => rounds <= record.rounds.length);
    void this.outbox.send(record, due ?? 0);
  }

  /** The upload starts before the debrief, so that leaving during it loses nothing. */
  async #finish(changes: Partial<Session>): Promise<void> {
    const { record, study } = this.progress;
    if (record?.session.state !== "playing") return;
    this.progress.stage = study.texts.debrief?.trim() ? "debrief" : "end";
    this.#updateRecord(record, changes);
    await this.deliver();
  }

  #updateRecord(record: RunRecord, changes: Partial<Session> = {}): void {
    const session = this.progress.record?.session;
    if (!session) return;
    this.#update({
      record: { ...record, session: { ...session, ...changes } },
      savedAt: Date.now(),
    });
  }

  #update(changes: Partial<Progress>): void {
    const { stage } = Object.assign(this.progress, changes);
    const hasConsented = stage !== "consent" && stage !== "declined";
    if (this.key && hasConsented) this.isStored = save(this.key, this.progress);
    this.onChange();
  }
}
