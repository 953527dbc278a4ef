import { preset, type PresetName, type Progress, type Study } from "consonance";
import { explanationPreset } from "./explanation-preset.js";
import { filledIn, openStudy } from "./opening.js";
import { withValue } from "./paths.js";

/** The number is the version of what is stored, so that no release overwrites another's draft. */
const KEY = "consonance/draft/1";
const HANDED_KEY = "consonance/handed-study";
const FIRST_PRESET = "updates";
const USUAL_FINISHERS = 25;

/** One of the engine's presets, or the study of explanations, which is built here. */
export type Start = PresetName | "explanations";

interface Work {
  study: Study;
  /** The preset that it still equals. Such a draft is not worth setting aside. */
  preset?: Start;
}

interface Stored extends Work {
  /** The drafts that were replaced, until they are brought back or discarded. */
  setAside?: Study[];
  /** Where the study is published. */
  address?: string;
  /** How many are planned in each arm, for the budget and the file limit. */
  finishers?: number;
  /** The keys of the destinations whose last test upload was accepted. */
  proven?: string[];
  /** The last zip that was given out. It outlasts the draft, which may be opened again. */
  exported?: { identity: string; fileName: string };
}

function isWork(work?: Partial<Work>): boolean {
  const { features, phases, arms, questions, destinations, texts, recruiter } = work?.study ?? {};
  const lists = [features, phases, arms, questions, destinations];
  return lists.every(Array.isArray) && Boolean(texts && recruiter);
}

function readStored(): Stored | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Stored;
    return isWork(stored) ? stored : undefined;
  } catch {
    return undefined;
  }
}

function takeHanded(): string | null {
  try {
    const text = sessionStorage.getItem(HANDED_KEY);
    sessionStorage.removeItem(HANDED_KEY);
    return text;
  } catch {
    return null;
  }
}

const fromPreset = async (name: PresetName): Promise<Work> => ({
  study: await filledIn(await preset(name)),
  preset: name,
});

/** The study being written. It is stored at every change, possible or not, and fires `change`. */
export class Draft extends EventTarget {
  /** False where the browser refuses to store it. */
  isStored = true;
  /** The name of the file that this draft came from, on this visit. */
  opened?: string;
  /** Why the last study to be opened was not. */
  refusal?: string;
  /** How far the study of explanations has come, while it is built. */
  building?: Progress;
  #builder?: AbortController;
  #state: Stored;

  private constructor(state: Stored) {
    super();
    this.#state = state;
    // Another tab's edits are taken over, so that this one never writes an older draft back.
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.#state = readStored() ?? this.#state;
      this.dispatchEvent(new Event("change"));
    });
  }

  static async load(): Promise<Draft> {
    const draft = new Draft(readStored() ?? (await fromPreset(FIRST_PRESET)));
    const handed = takeHanded();
    if (handed) {
      await draft.open("the lab’s study", openStudy(new TextEncoder().encode(handed)));
      history.replaceState(null, "", "#game");
    } else draft.#change({});
    return draft;
  }

  get state(): Readonly<Stored> {
    return this.#state;
  }

  get study(): Study {
    return this.#state.study;
  }

  get finishers(): number {
    return this.#state.finishers ?? USUAL_FINISHERS;
  }

  set(path: string, value: unknown): void {
    this.#change({ study: withValue(this.study, path, value), preset: undefined });
  }

  setAddress(address: string): void {
    this.#change({ address });
  }

  /** Stores what is known about the study but is no part of its file. */
  note(facts: Pick<Stored, "finishers" | "proven" | "exported">): void {
    this.#change(facts);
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
      this.dispatchEvent(new Event("change"));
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
      this.#change({});
    }
  }

  bringBack(study: Study): void {
    this.discard(study);
    this.#replace({ study });
  }

  discard(study: Study): void {
    this.#change({ setAside: this.#state.setAside?.filter((other) => other !== study) });
  }

  #replace(work: Work, opened?: string): void {
    const { study, preset, setAside = [] } = this.#state;
    const isLost = !preset && JSON.stringify(study) !== JSON.stringify(work.study);
    this.#builder?.abort();
    [this.opened, this.refusal, this.building] = [opened, undefined, undefined];
    this.#change({
      preset: undefined,
      ...work,
      // Links to another study's site would send participants there.
      address: undefined,
      setAside: isLost ? [...setAside, study] : setAside,
    });
  }

  #change(changes: Partial<Stored>): void {
    this.#state = { ...this.#state, ...changes };
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#state));
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
    this.dispatchEvent(new Event("change"));
  }
}
