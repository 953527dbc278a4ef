import type { Progress, Study } from "consonance";
import type { Editable, Form } from "../../forms/form.js";
import type { Plan } from "../../forms/plan.js";
import { templateLanguage } from "../../messages/templates/procedure.js";
import type { Start, TaskDesign } from "../../tasks/design.js";
import { newId } from "../shell/ids.js";
import { followDefaults } from "./defaults.js";
import { type Designs, loadDesigns } from "./designs.js";
import { History } from "./history.js";
import { type Opened, openStudy, studyIn } from "./opening.js";
import type { Facts, Notes, Snapshot, State, Work } from "./state.js";
import {
  DRAFT_KEY,
  readState,
  takeHanded,
  takeHistory,
  writeHistory,
  writeState,
} from "./storage.js";

const DEFAULT_FINISHERS = 25;

export type DraftForm = Form<Draft>;

const startsOf = (designs: Designs): Start[] =>
  Object.values(designs).flatMap(({ starts }) => starts);

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

async function built(
  designs: Designs,
  start: Start,
  options: Parameters<Start["build"]>[0],
): Promise<Opened> {
  return openStudy(designs, bytesOf(JSON.stringify(await start.build(options))));
}

async function firstState(designs: Designs): Promise<State> {
  const start = startsOf(designs)[0] as Start;
  const options = {
    language: "en",
    onProgress: () => undefined,
    signal: new AbortController().signal,
  };
  const work = { id: newId(), preset: start.id, ...(await built(designs, start, options)) };
  return { work, setAside: [], facts: {} };
}

/** Whether two studies differ in nothing but their language and currency. */
const isSameDesign = (one: Study, other: Study): boolean =>
  (Object.keys({ ...one, ...other }) as (keyof Study)[]).every(
    (key) => key === "language" || key === "currency" || one[key] === other[key],
  );

/** All of the researcher's work. It is stored at every change, possible or not, and fires `change`. */
export class Draft extends EventTarget implements Editable, Plan {
  /** False where the browser refuses to store it. */
  isStored = true;
  /** The name of the file that this draft came from, on this visit. */
  opened?: string;
  /** Why the last study to be opened was not. */
  refusal?: string;
  /** The starting point that is being built, and how far it has come. */
  building?: { start: Start; progress?: Progress };
  #builder?: AbortController;
  readonly #designs: Designs;
  #present: Snapshot;
  #facts: Facts;
  readonly #history = new History<Snapshot>(takeHistory());

  private constructor(designs: Designs, { facts, ...present }: State) {
    super();
    [this.#designs, this.#present, this.#facts] = [designs, present, facts];
    addEventListener("storage", ({ key }) => {
      if (key === DRAFT_KEY) void this.#followOtherTab();
    });
    addEventListener("pagehide", () => writeHistory(this.#history.steps));
  }

  static async load(): Promise<Draft> {
    const designs = await loadDesigns();
    const draft = new Draft(designs, (await readState(designs)) ?? (await firstState(designs)));
    const handed = takeHanded();
    if (handed) {
      await draft.#open("the lab’s study", Promise.resolve(bytesOf(handed)));
      history.replaceState(null, "", "#game");
    } else draft.#store();
    return draft;
  }

  /** Its edits are taken over, so that this tab never writes an older draft back. */
  async #followOtherTab(): Promise<void> {
    const stored = await readState(this.#designs);
    if (!stored) return;
    const { facts, ...present } = stored;
    this.#history.keep(this.#present, "another tab");
    [this.#present, this.#facts] = [present, facts];
    this.#announce();
  }

  /** The designer's part of the draft's task. */
  get design(): TaskDesign {
    return this.#designs[this.#present.work.kind];
  }

  get starts(): Start[] {
    return startsOf(this.#designs);
  }

  get state(): Readonly<Work & Facts & Pick<Snapshot, "setAside">> {
    const { work, setAside } = this.#present;
    return { ...work, ...this.#facts, setAside };
  }

  get study(): Study {
    return this.#present.work.study;
  }

  get finishers(): number {
    return this.#present.work.finishers ?? DEFAULT_FINISHERS;
  }

  get assumptions(): Plan["assumptions"] {
    return this.#present.work.assumptions ?? {};
  }

  get canUndo(): boolean {
    return this.#history.steps.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.steps.future.length > 0;
  }

  edit(edited: Study, key?: string): void {
    const { work } = this.#present;
    const preset = isSameDesign(work.study, edited) ? work.preset : undefined;
    const study = followDefaults(this.design, work.study, edited);
    this.#change({ work: { ...work, study, preset } }, key);

    const start = this.building?.start ?? this.starts.find(({ id }) => id === preset);
    const isTranslated = templateLanguage(study.language) !== templateLanguage(work.study.language);
    if (start?.needsLanguage && isTranslated) void this.#build(start);
  }

  note(notes: Notes): void {
    this.#change({ work: { ...this.#present.work, ...notes } }, Object.keys(notes).join());
  }

  record(facts: Facts): void {
    this.#facts = { ...this.#facts, ...facts };
    this.#store();
  }

  undo(): void {
    this.#restore(this.#history.undo(this.#present));
  }

  redo(): void {
    this.#restore(this.#history.redo(this.#present));
  }

  async choose(start: Start): Promise<void> {
    if (start !== this.building?.start) await this.#build(start);
  }

  /** The new study keeps the draft's language and currency. */
  async #build(start: Start): Promise<void> {
    this.#builder?.abort();
    const { signal } = (this.#builder = new AbortController());
    const onProgress = (progress?: Progress): void => {
      if (signal.aborted) return;
      this.building = { start, progress };
      this.#announce();
    };
    onProgress();
    try {
      const { kind, study } = await built(this.#designs, start, {
        language: this.study.language,
        onProgress,
        signal,
      });
      if (signal.aborted) return;
      const { language, currency } = this.study;
      const localised = followDefaults(this.#designs[kind], study, {
        ...study,
        language,
        currency,
      });
      this.#replace({ kind, study: localised, preset: start.id });
    } catch (error) {
      if (signal.aborted) return;
      [this.refusal, this.building] = [
        `Could not build the study. ${(error as Error).message}`,
        undefined,
      ];
      this.#announce();
    }
  }

  /** Opens a study file, an exported zip or a config of the original CAJA. */
  open(file: File): Promise<void> {
    return this.#open(file.name, studyIn(file));
  }

  async #open(name: string, bytes: Promise<Uint8Array>): Promise<void> {
    try {
      this.#replace(await openStudy(this.#designs, await bytes), name);
    } catch (error) {
      this.refusal = `Could not open ${name}. ${(error as Error).message}`;
      this.#announce();
    }
  }

  bringBack(work: Work): void {
    this.#replace(work);
  }

  discard({ id }: Work): void {
    this.#change({ setAside: this.#present.setAside.filter((other) => other.id !== id) });
  }

  #replace(next: Omit<Work, "id">, opened?: string): void {
    const { work, setAside } = this.#present;
    const { finishers, assumptions, idPlaceholder } = work;
    const isSame = JSON.stringify(work.study) === JSON.stringify(next.study);
    // Another study does not get the address: its links would send participants to this one.
    const kept = isSame ? work : { id: newId(), finishers, assumptions, idPlaceholder };
    const replacement = { ...kept, preset: undefined, ...next };
    const others = setAside.filter(({ id }) => id !== replacement.id);
    this.#builder?.abort();
    [this.opened, this.refusal, this.building] = [opened, undefined, undefined];
    this.#change({
      work: replacement,
      setAside: isSame || work.preset ? others : [...others, work],
    });
  }

  #change(changes: Partial<Snapshot>, key?: string): void {
    this.#history.keep(this.#present, key);
    this.#present = { ...this.#present, ...changes };
    this.#store();
  }

  #restore(snapshot: Snapshot): void {
    if (snapshot.work.id !== this.#present.work.id) this.opened = undefined;
    this.#builder?.abort();
    [this.#present, this.building] = [snapshot, undefined];
    this.#store();
  }

  #store(): void {
    this.isStored = writeState({ ...this.#present, facts: this.#facts });
    this.#announce();
  }

  #announce(): void {
    this.dispatchEvent(new Event("change"));
  }
}
