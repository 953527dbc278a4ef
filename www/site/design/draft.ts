import { preset, type PresetName, type Progress, type Study } from "consonance";
import type { Editable, Form } from "../../forms/form.js";
import { newId } from "../shell/ids.js";
import { explanationPreset } from "./explanation-preset.js";
import { History } from "./history.js";
import { filledIn, openStudy } from "./opening.js";
import type { Facts, Notes, Snapshot, State, Work } from "./state.js";
import {
  DRAFT_KEY,
  readState,
  takeHanded,
  takeHistory,
  writeHistory,
  writeState,
} from "./storage.js";

const FIRST_PRESET = "updates";
const DEFAULT_FINISHERS = 25;

export type Start = PresetName | "explanations";

export type DraftForm = Form<Draft>;

const fromPreset = async (name: PresetName): Promise<Omit<Work, "id">> => ({
  study: await filledIn(await preset(name)),
  preset: name,
});

/** All of the researcher's work. It is stored at every change, possible or not, and fires `change`. */
export class Draft extends EventTarget implements Editable {
  /** False where the browser refuses to store it. */
  isStored = true;
  /** The name of the file that this draft came from, on this visit. */
  opened?: string;
  /** Why the last study to be opened was not. */
  refusal?: string;
  /** How far the study of explanations has come, while it is built. */
  building?: Progress;
  #builder?: AbortController;
  #present: Snapshot;
  #facts: Facts;
  readonly #history = new History<Snapshot>(takeHistory());

  private constructor({ facts, ...present }: State) {
    super();
    [this.#present, this.#facts] = [present, facts];
    // Another tab's edits are taken over, so that this one never writes an older draft back.
    addEventListener("storage", ({ key }) => {
      const stored = key === DRAFT_KEY && readState();
      if (!stored) return;
      const { facts, ...present } = stored;
      this.#history.keep(this.#present, "another tab");
      [this.#present, this.#facts] = [present, facts];
      this.#announce();
    });
    addEventListener("pagehide", () => writeHistory(this.#history.steps));
  }

  static async load(): Promise<Draft> {
    const fresh = async (): Promise<State> => ({
      work: { id: newId(), ...(await fromPreset(FIRST_PRESET)) },
      setAside: [],
      facts: {},
    });
    const draft = new Draft(readState() ?? (await fresh()));
    const handed = takeHanded();
    if (handed) {
      await draft.open("the lab’s study", openStudy(new TextEncoder().encode(handed)));
      history.replaceState(null, "", "#game");
    } else draft.#store();
    return draft;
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

  get canUndo(): boolean {
    return this.#history.steps.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#history.steps.future.length > 0;
  }

  edit(study: Study, key?: string): void {
    this.#change({ work: { ...this.#present.work, study, preset: undefined } }, key);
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

  async choose(name: Start): Promise<void> {
    if (name === "explanations") await this.#build();
    else this.#replace(await fromPreset(name));
  }

  async #build(): Promise<void> {
    if (this.building) return;
    const { signal } = (this.#builder = new AbortController());
    const report = (progress?: Progress): void => {
      this.building = progress;
      this.#announce();
    };
    report({ done: 0, total: 1 });
    try {
      const study = await filledIn(await explanationPreset(report, signal));
      signal.throwIfAborted();
      this.#replace({ study, preset: "explanations" });
    } catch (error) {
      if (signal.aborted) return;
      this.refusal = `Could not build the study. ${(error as Error).message}`;
      report();
    }
  }

  async open(name: string, opening: Promise<Study>): Promise<void> {
    try {
      this.#replace({ study: await opening }, name);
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
    this.#present = snapshot;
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
