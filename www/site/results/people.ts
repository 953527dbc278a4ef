import type { Participant, Results } from "consonance";
import { formatCount, saveCsv } from "consonance/elements";
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { valueOf } from "../shell/view.js";
import type { ResultsPage } from "./page.js";
import { money, MOST_LISTED } from "./words.js";

const HEADINGS = ["Arm", "Ending", "Rounds", "Score", "Bonus", "Rule", "Exclude"];

export function people(page: ResultsPage, { participants }: Results): TemplateResult {
  const { exclude } = page.choices;
  const named = exclude.participants ?? [];
  const toggle = (id: string): void => {
    const others = named.filter((other) => other !== id);
    page.choose({
      exclude: { ...exclude, participants: named.includes(id) ? others : [...others, id] },
    });
  };
  const found = participants.filter(({ id }) => id.includes(page.idFilter));
  const row = ({
    id,
    arm,
    ending,
    rounds,
    measures,
    bonus,
    grade,
    report,
    excluded,
  }: Participant): TemplateResult =>
    html`<tr class=${excluded === null ? "" : "excluded"}>
      <th scope="row">${id}</th>
      ${[arm, ending, rounds, money(measures.score ?? 0), money(bonus), grade].map((cell) => html`<td>${cell}</td>`)}
      <td>
        <input
          type="checkbox"
          aria-label="Exclude ${id}"
          ?disabled=${ending !== "finished"}
          .checked=${live(named.includes(id))}
          @change=${() => toggle(id)}
        />
      </td>
      <td class="own-words">${report?.text}</td>
    </tr>`;
  const save = (): Promise<void> =>
    saveCsv("participants-with-ids.csv", [
      "id arm ending rounds score_cents bonus_cents grade excluded".split(" "),
      ...participants.map(({ id, arm, ending, rounds, measures, bonus, grade, excluded }) => [
        id,
        arm,
        ending,
        rounds,
        measures.score,
        bonus,
        grade,
        excluded,
      ]),
    ]);

  return html`<details class="people listing">
    <summary><b>Each participant</b></summary>
    <div class="actions">
      <label class="field">
        <span
          >Find an id (${Math.min(found.length, MOST_LISTED)} of ${formatCount(participants.length)}
          shown)</span
        >
        <input
          type="search"
          .value=${page.idFilter}
          @input=${(event: Event) => (page.idFilter = valueOf(event))}
        />
      </label>
      <button class="quiet" @click=${save}>↓ CSV, with ids</button>
    </div>
    <div class="scrolls" tabindex="0" role="group" aria-label="Participants">
      <table>
        <thead>
          <tr>
            <th scope="col" class="name">Id</th>
            ${HEADINGS.map((name) => html`<th scope="col">${name}</th>`)}
            <th scope="col" class="own-words">In their words</th>
          </tr>
        </thead>
        <tbody>
          ${found.slice(0, MOST_LISTED).map(row)}
        </tbody>
      </table>
    </div>
  </details>`;
}
