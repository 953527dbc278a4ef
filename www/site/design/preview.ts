import type { Study } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { menu, PageElement } from "../../forms/index.js";
import { outward } from "../../forms/paths.js";
import type { PreviewView, TaskDesign } from "../../tasks/design.js";
import type { Review } from "./review.js";

interface Offer {
  label: string;
  screen: string;
  /** For a screen of the rounds: its position among them, and its round. */
  stop?: number;
  round?: number;
}

/** The participant's own page in a frame, kept up to date with the draft. */
export class Preview extends PageElement {
  static override properties = { isBehind: { state: true } };

  declare isBehind?: boolean;
  /** The last draft that could be played. */
  #shown?: { draftId: string; design: TaskDesign; study: Study; outline: Review["outline"] };
  #view = { arm: 0, screen: "game", stop: 0 };
  #source?: Review;
  #sent?: string;

  constructor() {
    super();
    addEventListener("message", ({ source, data }: MessageEvent<{ type?: string } | null>) => {
      if (source !== this.#frame() || data?.type !== "consonance-ready") return;
      this.#sent = undefined;
      this.requestUpdate();
    });
  }

  readonly turnTo = (view: PreviewView): void => {
    this.#view = { ...this.#view, ...view };
    this.requestUpdate();
  };

  show(draftId: string, design: TaskDesign, review: Review): void {
    if (review === this.#source) return;
    this.#source = review;
    const { study, faults, outline } = review;
    this.isBehind = !outline || faults.some(({ step }) => step === "start");
    if (this.isBehind) return;
    // What is half typed is left out, so that the rest still shows.
    const isSound = (within: string): boolean =>
      !faults.some(({ path }) => outward(path).includes(within));
    const questions = study.questions
      .filter((_, at) => isSound(`questions[${at}]`))
      .filter(() => !faults.some(({ path }) => path === "questions"));
    const messages = Object.fromEntries(
      Object.entries(study.messages).filter(([key]) => isSound(`messages.${key}`)),
    );
    if (draftId !== this.#shown?.draftId)
      this.turnTo({ arm: 0, stop: 0, ...design.firstView?.(study) });
    const played = { ...study, questions, messages, recruiter: {}, destinations: [] };
    this.#shown = { draftId, design, outline, study: played };
    this.requestUpdate();
  }

  get #arm(): number {
    return this.#shown?.outline?.arms[this.#view.arm] ? this.#view.arm : 0;
  }

  /** The screens that a participant in the chosen arm would see, in their order. */
  #offers(): Offer[] {
    const arm = this.#shown?.outline?.arms[this.#arm];
    if (!this.#shown || !arm) return [];
    const { design, study } = this.#shown;
    const stops = design.stops?.(arm) ?? [{ label: design.settings.name, round: 1 }];
    const when = (isOn: unknown, screen: string, label = ""): Offer[] =>
      isOn ? [{ label, screen }] : [];
    return [
      { label: "Consent", screen: "consent" },
      { label: "Instructions", screen: "instructions" },
      ...when(study.questions.length, "check", "Check"),
      ...stops.map((each, stop) => ({ ...each, screen: "game", stop })),
      ...when(design.report?.isOn(study), "report", design.report?.label),
      ...when(study.texts.debrief?.trim(), "debrief", "Debrief"),
      { label: "Last screen", screen: "end" },
    ];
  }

  /** In place of a screen that is not offered, the rounds. */
  #chosen(offers: Offer[]): Offer | undefined {
    const { screen, stop } = this.#view;
    const rounds = offers.filter((offer) => offer.screen === "game");
    const asked =
      screen === "game" ? rounds[stop] : offers.find((offer) => offer.screen === screen);
    return asked ?? rounds[0];
  }

  #frame(): Window | null | undefined {
    return this.querySelector("iframe")?.contentWindow;
  }

  protected override updated(): void {
    if (!this.#shown) return;
    const { study, outline } = this.#shown;
    const { screen, round } = this.#chosen(this.#offers()) ?? {};
    const message = {
      type: "consonance-preview",
      study,
      arm: outline?.arms[this.#arm]?.name,
      screen,
      round,
    };
    // The same message again would only restart the game that is being tried.
    const text = JSON.stringify(message);
    if (text !== this.#sent) this.#frame()?.postMessage(message, location.origin);
    this.#sent = text;
  }

  protected override render(): TemplateResult {
    const arms =
      this.#shown?.outline?.arms.map(({ name }, at) => [at, `Arm: ${name}`] as const) ?? [];
    const offers = this.#offers();
    const screens = offers.map((offer) => [offer, offer.label] as const);
    const choose = (offer?: Offer): void => {
      if (offer) this.turnTo({ screen: offer.screen, stop: offer.stop ?? this.#view.stop });
    };
    const quiet = { hideLabel: true };
    return html`<section class="preview" aria-labelledby="preview-heading">
      <div class="preview-bar">
        <h2 id="preview-heading">Live preview</h2>
        ${offers.length ? menu("Screen to preview", screens, this.#chosen(offers), choose, quiet) : nothing}
        ${arms.length > 1 ? menu("Arm to preview", arms, this.#arm, (arm) => this.turnTo({ arm }), quiet) : nothing}
      </div>
      <p class="behind" ?hidden=${!this.isBehind}>Paused until the study is possible again.</p>
      <iframe title="What a participant sees" src="../play/?preview=frame"></iframe>
    </section>`;
  }
}
