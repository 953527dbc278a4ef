import { initialState, Task, TaskStatus } from "@lit/task";
import { type Player, simulate, type Simulation } from "consonance";
import { formatDollars, formatCount, formatPercent } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { PageElement, problem, valueOf } from "../../../forms/index.js";
import type { Draft } from "../draft.js";
import type { Survey } from "../../shell/survey.js";
import { finishersField } from "./sample.js";

const PLAYERS = 200;
const FIXED_POLICIES: Player[] = ["optimal", "always-accept", "always-compute"];

/** Kept outside the element, so that they outlast a visit to another step. */
const learner = { memory: 30, noise: 0.1 };

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export class SimulateStep extends PageElement {
  static override properties = {
    // The draft changes in place.
    draft: { attribute: false, hasChanged: (): boolean => true },
    game: { attribute: false },
    survey: { attribute: false },
    hasCases: { attribute: false },
  };

  declare draft: Draft;
  /** The game as JSON, if it is possible. */
  declare game?: string;
  declare survey?: Survey;
  declare hasCases: boolean;

  readonly #learners = new Task(this, {
    args: () => [this.game, learner.memory, learner.noise] as const,
    task: ([game, memory, noise], { signal }) =>
      game ? simulate(game, { players: PLAYERS, memory, noise, signal }) : initialState,
  });

  readonly #fixed = new Task(this, {
    args: () => [this.game] as const,
    task: ([game], { signal }) =>
      game
        ? Promise.all(
            FIXED_POLICIES.map((player) => simulate(game, { player, players: PLAYERS, signal })),
          )
        : initialState,
  });

  #slider(name: keyof typeof learner, label: string, max: number, step: number): TemplateResult {
    const shown = name === "noise" ? formatPercent(learner.noise, 0) : `${learner.memory} rounds`;
    const slide = (event: Event): void => {
      learner[name] = Number(valueOf(event));
      this.requestUpdate();
    };
    return html`<label class="field dial">
      <span>${label} <b>${shown}</b></span>
      <input type="range" max=${max} step=${step} .value=${String(learner[name])} @input=${slide} />
    </label>`;
  }

  protected override render(): TemplateResult {
    if (!this.game) return html`<p class="invitation">Mend the game, and they will play it.</p>`;
    const tasks = [this.#learners, this.#fixed];
    const error = tasks.find(({ status }) => status === TaskStatus.ERROR)?.error;
    const [learners, fixed] = [this.#learners.value, this.#fixed.value];
    return html`
      <p>
        These are programs, not people. They show what the design could find and what it may cost.
        <b>Real people will be noisier, so recruit more than the power suggests.</b>
      </p>
      <div class="dials">
        ${this.#slider("memory", "Learners’ memory", 100, 2)}
        ${this.#slider("noise", "Random answers", 1, 0.05)} ${finishersField(this.draft)}
      </div>
      ${error ? problem(error) : nothing}
      <div class="simulated" aria-busy=${tasks.some(({ status }) => status === TaskStatus.PENDING)}>
        ${
          learners && fixed && this.survey
            ? this.#results(learners, fixed, this.survey)
            : html`<p class="hint" ?hidden=${Boolean(error)}>Playing…</p>`
        }
      </div>
    `;
  }

  #results(learners: Simulation, fixed: Simulation[], survey: Survey): TemplateResult {
    const budget = (label: string, bonuses: number[]): TemplateResult =>
      html`<div>
        <dt>${label}</dt>
        <dd>${formatDollars(Math.ceil(this.draft.finishers * sum(bonuses)))}</dd>
      </div>`;
    const bonuses = (simulation?: Simulation): number[] =>
      simulation?.arms.map(({ meanBonus }) => meanBonus) ?? [];
    const ceilings = learners.arms.map(({ mostBonus }) => mostBonus);
    const power = html`<design-power
        simulated
        .power=${learners.power}
        .size=${this.draft.finishers}
      ></design-power>
      <p class="hint">
        Welch’s test of the score over the rounds in which the arms differ, with the 5% level split
        over all pairs. Nobody is excluded.
      </p>`;
    return html`
      <h3>Expected score</h3>
      <design-curves
        simulated
        .simulations=${[learners, ...fixed]}
        .outline=${survey.outline}
      ></design-curves>
      <div class="findings">
        <div>
          <h3>Power to tell two arms apart</h3>
          ${learners.power.length ? power : html`<p class="hint">Power needs two arms.</p>`}
        </div>
        <div>
          <h3>Bonuses for ${formatCount(this.draft.finishers * ceilings.length)} finishers</h3>
          <dl class="budget">
            ${budget("Expected of learners", bonuses(learners))}
            ${budget("If all play optimally", bonuses(fixed[0]))} ${budget("At most", ceilings)}
          </dl>
          <p class="hint">Base pay and the recruiter’s fee come on top.</p>
          <h3>What the learners assume</h3>
          <ul class="assumptions">
            <li>
              They remember their last ${learner.memory} rounds or so, and judge an object by the
              like ones among those. Each feature that differs cuts a memory’s weight to a fifth.
            </li>
            <li>
              They start from the stated accuracy and choose what pays more, but answer about
              ${formatPercent(learner.noise, 0)} of rounds at random.
            </li>
            <li>
              They differ only in memory and noise, and never tire, quit or suspect an update.
            </li>
            <li ?hidden=${!this.hasCases}>
              On real cases they match only equal values, and know nothing of the subject, so they
              learn less than people might.
            </li>
          </ul>
        </div>
      </div>
    `;
  }
}
