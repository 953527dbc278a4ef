import type { Participant, Results } from "consonance";
import { formatCount, saveCsv } from "consonance/elements";
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { valueOf } from "../../forms/index.js";
import type { ResultsPage } from "./page.js";
import { paidEarlier } from "./payments.js";
import { money, MOST_LISTED } from "./words.js";

const HEADINGS = ["Arm", "Ending", "Rounds", "Score", "Bonus"];

const toggled = (ids: string[], id: string): string[] =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

export function people(page: ResultsPage, { participants }: Results): TemplateResult {
  // A quiz asks for no rule.
  const hasRules = !page.collection.study?.quiz;
  const headings = [...HEADINGS, ...(hasRules ? ["Rule"] : []), "Exclude", "Do not pay"];
  const { exclude } = page.choices;
  const named = exclude.participants ?? [];
  const toggle = (id: string): void =>
    page.choose({ exclude: { ...exclude, participants: toggled(named, id) } });
  const { refused } = page.payments;
  const paid = paidEarlier(page.payments);
  const payment = (id: string): TemplateResult | string =>
    paid.has(id)
      ? "paid earlier"
      : html`<input
          type="checkbox"
          aria-label="Do not pay ${id}"
          .checked=${live(refused.includes(id))}
          @change=${() => (page.payments = { ...page.payments, refused: toggled(refused, id) })}
        />`;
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
      ${[arm, ending, rounds, money(measures.score ?? 0), money(bonus), ...(hasRules ? [grade] : [])].map((cell) => html`<td>${cell}</td>`)}
      <td>
        <input
          type="checkbox"
          aria-label="Exclude ${id}"
          ?disabled=${ending !== "finished"}
          .checked=${live(named.includes(id))}
          @change=${() => toggle(id)}
        />
      </td>
      <td>${payment(id)}</td>
      <td class="own-words" ?hidden=${!hasRules}>${report?.text}</td>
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
      <button class="quiet" @click=${save}>↓ CSV, with ids, in cents</button>
    </div>
    <div class="scrolls" tabindex="0" role="group" aria-label="Participants">
      <table>
        <thead>
          <tr>
            <th scope="col" class="name">Id</th>
            ${headings.map((name) => html`<th scope="col">${name}</th>`)}
            <th scope="col" class="own-words" ?hidden=${!hasRules}>In their words</th>
          </tr>
        </thead>
        <tbody>
          ${found.slice(0, MOST_LISTED).map(row)}
        </tbody>
      </table>
    </div>
  </details>`;
}
