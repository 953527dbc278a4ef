import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { PageElement } from "../../../forms/index.js";
import type { Obstacle } from "./arrival.js";
import { debrief, declined, end, failedCheck } from "./screens/closing.js";
import { game } from "./screens/game.js";
import { obstacle } from "./screens/obstacle.js";
import { assigning, check, consent, instructions } from "./screens/opening.js";
import type { Screen } from "./screens/parts.js";
import { report } from "./screens/report.js";
import type { Stage } from "./storage.js";
import { Visit } from "./visit.js";

const SCREENS: Record<Stage, (visit: Visit) => Screen> = {
  consent,
  declined,
  instructions,
  check,
  "failed-check": failedCheck,
  assigning,
  game,
  report,
  debrief,
  end,
};

function steps({ kind, progress: { study, stage } }: Visit): unknown {
  const all: [string, Stage[], boolean][] = [
    ["Consent", ["consent"], true],
    ["Instructions", ["instructions"], true],
    ["Check", ["check"], study.questions.length > 0],
    [kind.step, ["assigning", "game"], true],
    ["Question", ["report"], study.askForRule],
    ["Finish", ["debrief", "end"], true],
  ];
  const used = all.filter(([, , isUsed]) => isUsed);
  const now = used.findIndex(([, stages]) => stages.includes(stage));
  if (now < 0) return nothing;
  const step = ([name]: (typeof all)[number], at: number): TemplateResult =>
    html`<li class=${at <= now ? "reached" : ""} aria-current=${at === now ? "step" : nothing}>
      <span>${name}</span>
    </li>`;
  return html`<ol class="steps" aria-label="Steps">
    ${used.map(step)}
  </ol>`;
}

/** Shows a visit's current screen, and moves the focus to each new one. */
export class StudyPage extends PageElement {
  static override properties = { shown: { attribute: false } };

  declare shown?: Visit | Obstacle;
  /** In the designer's frame, the focus and the scrolling belong to the page around it. */
  isFramed = false;
  #screen?: Screen;
  #focusedTitle?: string;

  constructor() {
    super();
    // The second half of a double click would land on the next screen's button.
    const dropEcho = (click: MouseEvent): void => {
      if (click.detail < 2 || !(click.target instanceof HTMLButtonElement)) return;
      click.preventDefault();
      click.stopPropagation();
    };
    this.addEventListener("click", dropEcho, { capture: true });
    // A click beside the game would otherwise switch its keys off.
    addEventListener("click", () => {
      if (document.activeElement !== document.body) return;
      this.querySelector<HTMLElement>(".rounds")?.focus({ preventScroll: true });
    });
    addEventListener("beforeunload", (event) => {
      if (this.shown instanceof Visit && this.shown.hasWorkAtRisk) event.preventDefault();
    });
  }

  protected override willUpdate(): void {
    const { shown } = this;
    if (shown instanceof Visit) {
      shown.onChange = () => this.requestUpdate();
      this.#screen = SCREENS[shown.progress.stage](shown);
    } else if (shown) {
      this.#screen = obstacle(shown);
    }
  }

  protected override render(): TemplateResult {
    if (!this.#screen) return html`<p class="waiting" role="status">Loading…</p>`;
    const { name, title, body } = this.#screen;
    const visit = this.shown instanceof Visit ? this.shown : undefined;
    return html`${visit ? this.#header(visit) : nothing}
    ${keyed(
      title,
      html`<section data-screen=${name}>
        <h1 tabindex="-1" class=${name === "game" ? "visually-hidden" : ""}>${title}</h1>
        ${body}
      </section>`,
    )}`;
  }

  #header(visit: Visit): TemplateResult {
    const note =
      visit.isPreview && !this.isFramed
        ? "This is a preview. Nothing is saved or sent."
        : !visit.isStored && !visit.outbox.isSafe
          ? "This browser cannot keep your progress. Do not reload or close this page."
          : "";
    return html`<div role="status">${note ? html`<p class="banner">${note}</p>` : nothing}</div>
      ${steps(visit)}`;
  }

  protected override updated(changed: PropertyValues): void {
    if (this.#screen?.title === this.#focusedTitle) return;
    this.#focusedTitle = this.#screen?.title;
    scrollTo(0, 0);
    if (this.isFramed && changed.has("shown")) return;
    // The game takes its keys only while it has the focus.
    (this.querySelector<HTMLElement>(".rounds") ?? this.querySelector("h1"))?.focus({
      preventScroll: true,
    });
  }
}
