import type { BonusList, Participant, Results } from "consonance";
import { type Cell, formatCount } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { PageElement, valueOf } from "../../forms/index.js";
import { minorUnit, moneyFormat } from "../../forms/results/index.js";
import { csvButton, MAX_LISTED } from "./listing.js";
import { setTick } from "./state/changes.js";
import type { State } from "./state/schema.js";
import type { Workspace } from "./workspace.js";

/** The table of participants, where one can be excluded or left unpaid. */
export class People extends PageElement {
  static override properties = {
    workspace: { attribute: false },
    state: { attribute: false },
    results: { attribute: false },
    list: { attribute: false },
    filter: { state: true },
  };

  declare workspace: Workspace;
  declare state: State;
  declare results: Results;
  declare list: BonusList;
  declare private filter?: string;

  #tick(
    name: "excluded" | "doNotPay",
    label: string,
    id: string,
    isDisabled = false,
  ): TemplateResult {
    const isTicked = this.state[name].includes(id);
    return html`<td>
      <input
        type="checkbox"
        aria-label="${label} ${id}"
        ?disabled=${isDisabled}
        .checked=${live(isTicked)}
        @change=${() => this.workspace.change(setTick(name, id, !isTicked))}
      />
    </td>`;
  }

  #rows(): Cell[][] {
    const { suffix } = minorUnit(this.results.money);
    return [
      ["id", "arm", "ending", "rounds", `score_${suffix}`, `bonus_${suffix}`, "grade", "excluded"],
      ...this.results.participants.map(
        ({ id, arm, ending, rounds, measures, bonus, grade, excluded }) => [
          id,
          arm,
          ending,
          rounds,
          measures.score ?? null,
          bonus,
          grade,
          excluded,
        ],
      ),
    ];
  }

  protected override render(): TemplateResult {
    const { results, filter = "" } = this;
    const { participants } = results;
    const money = moneyFormat(results.money);
    const paid = new Map(this.list.accounts.map(({ participant, paid }) => [participant, paid]));
    const columns: Record<string, (person: Participant) => unknown> = {
      Arm: ({ arm }) => arm,
      Ending: ({ ending }) => ending,
      Rounds: ({ rounds }) => rounds,
      Score: ({ measures }) => money(measures.score ?? 0),
      Bonus: ({ bonus }) => money(bonus),
      Paid: ({ id }) => money(paid.get(id) ?? 0),
      ...(results.grades.length > 0 && { Rule: ({ grade }: Participant) => grade }),
    };
    const hasWords = participants.some(({ report }) => report?.text);
    const row = (person: Participant): TemplateResult =>
      html`<tr class=${person.excluded === null ? "" : "excluded"}>
        <th scope="row">${person.id}</th>
        ${Object.values(columns).map((cell) => html`<td>${cell(person)}</td>`)}
        ${this.#tick("excluded", "Exclude", person.id, person.ending !== "finished")}
        ${this.#tick("doNotPay", "Do not pay", person.id)}
        ${hasWords ? html`<td class="own-words" dir="auto">${person.report?.text}</td>` : nothing}
      </tr>`;
    const found = participants.filter(({ id }) => id.includes(filter.trim()));

    return html`<details class="people listing">
      <summary><b>Each participant</b></summary>
      <div class="actions">
        <label class="field">
          <span
            >Find an id (${Math.min(found.length, MAX_LISTED)} of
            ${formatCount(participants.length)} shown)</span
          >
          <input
            type="search"
            .value=${filter}
            @input=${(event: Event) => (this.filter = valueOf(event))}
          />
        </label>
        ${csvButton(`CSV, with ids, in ${minorUnit(results.money).words}`, "participants-with-ids.csv", () => this.#rows())}
      </div>
      <div class="scrolls" tabindex="0" role="group" aria-label="Participants">
        <table>
          <thead>
            <tr>
              <th scope="col" class="name">Id</th>
              ${[...Object.keys(columns), "Exclude", "Do not pay"].map((name) => html`<th scope="col">${name}</th>`)}
              ${hasWords ? html`<th scope="col" class="own-words">In their words</th>` : nothing}
            </tr>
          </thead>
          <tbody>
            ${found.slice(0, MAX_LISTED).map(row)}
          </tbody>
        </table>
      </div>
    </details>`;
  }
}
