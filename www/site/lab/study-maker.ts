import type { Experiment, Update } from "consonance/elements";
import { TaskStatus } from "@lit/task";
import { html, nothing, type TemplateResult } from "lit";
import { current } from "./pipeline.js";
import { StudySteps } from "./study-draft.js";
import { refusal, step } from "./study-fields.js";
import { StudyPublisher } from "./study-publisher.js";
import { quotaFields, roundFigures } from "./study-rounds.js";

/** Turns the lab's three models and some held-out rows into a study for the designer. */
export class StudyMaker extends StudyPublisher {
  protected readonly heading = "Study this update with people";
  readonly #steps = new StudySteps(this);

  get subject(): [Experiment, Update] | undefined {
    const [experiment, update] = this.trained ?? [];
    const isOffered = this.isOpen && this.source !== "recidivism" && update !== experiment?.plain;
    return isOffered ? this.trained : undefined;
  }

  protected steps(shown: [Experiment, Update]): TemplateResult {
    const [experiment, update] = shown;
    const introduction = html`<p class="lede">
      People team with the old model on real held-out cases. Halfway through, one arm gets the plain
      update and the other the more compatible one.
    </p>`;
    if (update === experiment.plain) {
      return html`${introduction}
        <p class="notice">At λ = 0 those two are the same model. Raise λ above 0 to go on.</p>`;
    }
    const { drawn, study } = this.#steps;
    const has = (status: TaskStatus): boolean => drawn.status === status || study.status === status;
    return html`${introduction}
      <ol class="steps" aria-busy=${has(TaskStatus.PENDING) || !this.trained}>
        ${step("Tick the columns to show", "They become public. The label is never shown, nor are ids or other ignored columns.", this.columns(experiment))}
        ${step("Word Marvin’s answers", "Marvin is the name that the models go by in the game.", this.answers(experiment, "he", drawn.value?.study.cases, study.status === TaskStatus.ERROR ? study.error : undefined))}
        ${step("Draw the rounds", "Each half of the game gets this many cases of each kind, by what the plain update does to them. No case comes twice.", this.#rounds(shown))}
        ${step("Check what becomes public", "Anyone with the study’s link can read all of this. No model goes with it.", this.publication(current(study), has(TaskStatus.ERROR)))}
      </ol>`;
  }

  #rounds(shown: [Experiment, Update]): TemplateResult {
    const { value: drawn, status, error } = this.#steps.drawn;
    const { quota } = this.draft;
    const reset = html`<button class="quiet" @click=${() => this.edit({ quota: undefined })}>
      Back to the usual quota
    </button>`;
    return html`${quotaFields(quota ?? drawn?.quota, shown[0].plain.comparison.counts, (quota) => this.edit({ quota }))}
    ${quota ? reset : nothing}
    ${status === TaskStatus.ERROR ? refusal(error) : drawn && roundFigures(drawn, shown)}`;
  }
}
