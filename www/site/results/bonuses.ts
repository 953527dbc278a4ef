import { Task } from "@lit/task";
import { type BonusList, bonusList, type Records, type Results } from "consonance";
import { formatCount, saveFile } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { filesButton, PageElement, problem } from "../../forms/index.js";
import { type EarlierList, paidEarlier, type Payments, readEarlierList } from "./payments.js";
import { counted, money, MOST_LISTED, namedFor } from "./words.js";

/** The bonus list, and who is left off it. */
export class Bonuses extends PageElement {
  static override properties = {
    records: { attribute: false },
    results: { attribute: false },
    payments: { attribute: false },
    unfinished: { state: true },
    refusal: { state: true },
  };

  declare records: Records;
  declare results: Results;
  declare payments: Payments;
  declare onEarlier: (earlier: EarlierList[]) => void;
  declare private unfinished?: boolean;
  declare private refusal?: unknown;

  readonly #list = new Task(this, {
    args: () => [this.records, this.results.kind, this.unfinished, this.payments] as const,
    task: ([records, kind, unfinished, payments], { signal }) => {
      const omit = [...payments.refused, ...paidEarlier(payments)];
      return bonusList(records, { kind, unfinished, omit, signal });
    },
  });

  async #addEarlier(files: File[]): Promise<void> {
    try {
      const lists = await Promise.all(files.map(readEarlierList));
      this.onEarlier([...this.payments.earlier, ...lists]);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = error;
    }
  }

  protected override render(): TemplateResult {
    const { refused, earlier } = this.payments;
    const present = new Set(this.results.participants.map(({ id }) => id));
    const among = (ids: string[]): number => ids.filter((id) => present.has(id)).length;
    const paid = (list: EarlierList): TemplateResult =>
      html`<li>
        <code>${list.name}</code> has ${counted(list.ids.length, "line")}, and leaves out
        ${formatCount(among(list.ids))} of these participants.
        <button
          class="quiet"
          aria-label="Remove ${list.name}"
          @click=${() => this.onEarlier(earlier.filter((other) => other !== list))}
        >
          Remove
        </button>
      </li>`;
    const ticked = html`<li>${counted(among(refused), "participant")} ticked “Do not pay”.</li>`;
    return html`<section>
      <h2>Pay the bonuses</h2>
      <p class="small">
        One line for each person, <b>in dollars</b>, to paste into Prolific’s bulk bonus form. To
        leave someone off, tick “Do not pay” under Each participant. If you have paid before, choose
        every list that you paid, so that nobody is paid twice.
      </p>
      <div class="actions">
        ${filesButton("Leave out an earlier bonus list", (files) => void this.#addEarlier(files))}
      </div>
      ${this.refusal ? problem(this.refusal) : nothing}
      <ul class="left-out" aria-live="polite">
        ${earlier.map(paid)} ${among(refused) ? ticked : nothing}
      </ul>
      <label class="tick">
        <input type="checkbox" @change=${() => (this.unfinished = !this.unfinished)} />Also pay
        those who left early
      </label>
      ${this.#list.render({ complete: (list) => this.#download(list), error: problem })}
    </section>`;
  }

  #download({ text, lines, total, withheld }: BonusList): TemplateResult {
    const save = (): void => saveFile(namedFor(this.results.kind, "bonuses.csv"), "text/csv", text);
    return html`<div class="actions">
        <button ?disabled=${lines === 0} @click=${save}>Download the bonus list</button>
        <span>${money(total)} for ${counted(lines, "participant")}</span>
      </div>
      ${
        withheld.length
          ? html`<div class="notice">
              These ids could pass for a formula or for more lines, so the list leaves them out:
              <ul>
                ${withheld.slice(0, MOST_LISTED).map(({ participant, bonus }) => html`<li><code>${participant}</code> ${money(bonus)}</li>`)}
              </ul>
            </div>`
          : nothing
      }`;
  }
}
