import type { Study } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { menu, PageElement } from "../../forms/index.js";
import type { Fault } from "./faults.js";

const SCREENS = [
  ["consent", "Consent"],
  ["instructions", "Instructions"],
  ["check", "Check"],
  ["game", "Game"],
  ["report", "Rule report"],
  ["debrief", "Debrief"],
] as const;

const QUIZ_SCREENS = [
  ["consent", "Consent"],
  ["instructions", "Instructions"],
  ["check", "Check"],
  ["part-1", "PRE: examples"],
  ["part-2", "PRE: forward"],
  ["part-3", "PRE: counterfactual"],
  ["part-4", "POST: examples"],
  ["part-5", "POST: forward"],
  ["part-6", "POST: counterfactual"],
  ["debrief", "Debrief"],
] as const;

export type Screen = (typeof SCREENS | typeof QUIZ_SCREENS)[number][0];

/** The participant's own page in a frame, kept up to date with the draft. */
export class Preview extends PageElement {
  static override properties = {
    study: { state: true },
    isBehind: { state: true },
    arm: { state: true },
    screen: { state: true },
  };

  /** The last draft whose game was possible. */
  declare study?: Study;
  declare isBehind?: boolean;
  /** The position of the arm that is shown. */
  declare arm: number;
  declare screen: Screen;
  #source?: Study;
  #sent?: string;

  constructor() {
    super();
    [this.arm, this.screen] = [0, "game"];
    addEventListener("message", ({ source, data }: MessageEvent<{ type?: string } | null>) => {
      if (source !== this.#frame() || data?.type !== "consonance-ready") return;
      this.#sent = undefined;
      this.requestUpdate();
    });
  }

  show(study: Study, faults: Fault[]): void {
    if (study === this.#source) return;
    this.#source = study;
    this.isBehind = faults.some(({ step }) => step === "game");
    if (this.isBehind) return;
    const isSound = (_: unknown, at: number): boolean =>
      !faults.some(({ path }) => path === "questions" || path.startsWith(`questions[${at}]`));
    const questions = study.questions.filter(isSound);
    // A quiz opens on an arm that has something to show.
    if (study.quiz && !this.study?.quiz)
      this.arm = Math.max(
        0,
        study.arms.findIndex((arm) => arm.explanations),
      );
    this.study = { ...study, questions, recruiter: {}, destinations: [] };
  }

  #screens(): readonly (readonly [Screen, string])[] {
    return this.study?.quiz ? QUIZ_SCREENS : SCREENS;
  }

  /** In place of a screen that this kind of study lacks, its most telling one. */
  #shown(): Screen {
    const isOffered = this.#screens().some(([screen]) => screen === this.screen);
    return isOffered ? this.screen : this.study?.quiz ? "part-4" : "game";
  }

  #frame(): Window | null | undefined {
    return this.querySelector("iframe")?.contentWindow;
  }

  protected override updated(): void {
    const [{ study }, screen] = [this, this.#shown()];
    if (!study) return;
    const arm = (study.arms[this.arm] ?? study.arms[0])?.name;
    const message = { type: "consonance-preview", study, arm, screen };
    // The same message again would only restart the game that is being tried.
    const text = JSON.stringify(message);
    if (text !== this.#sent) this.#frame()?.postMessage(message, location.origin);
    this.#sent = text;
  }

  protected override render(): TemplateResult {
    const arms = this.study?.arms.map(({ name }, at) => [at, `Arm: ${name}`] as const) ?? [];
    const quiet = { hideLabel: true };
    return html`<section class="preview" aria-labelledby="preview-heading">
      <div class="preview-bar">
        <h2 id="preview-heading">Live preview</h2>
        ${menu<Screen>("Screen to preview", this.#screens(), this.#shown(), (screen) => (this.screen = screen), quiet)}
        ${
          arms.length > 1
            ? menu("Arm to preview", arms, this.arm, (arm) => (this.arm = arm), quiet)
            : nothing
        }
      </div>
      <p class="behind" ?hidden=${!this.isBehind}>Paused until the game is possible again.</p>
      <iframe title="What a participant sees" src="../play/?preview=frame"></iframe>
    </section>`;
  }
}
