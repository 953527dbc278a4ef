import { Task, TaskStatus } from "@lit/task";
import {
  type BonusList,
  bonusList,
  dataSet,
  type Exclusions,
  type Records,
  type SessionKind,
} from "consonance";
import { saveFile } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { PageElement, problem } from "../shell/view.js";
import { counted, money, MOST_LISTED } from "./words.js";

export class Exports extends PageElement {
  static override properties = {
    records: { attribute: false },
    kind: {},
    exclude: { attribute: false },
    unfinished: { state: true },
  };

  declare records: Records;
  declare kind: SessionKind;
  declare exclude: Exclusions;
  declare private unfinished?: boolean;

  readonly #bonuses = new Task(this, {
    args: () => [this.records, this.kind, this.unfinished] as const,
    task: ([records, kind, unfinished], { signal }) =>
      bonusList(records, { kind, unfinished, signal }),
  });

  readonly #packing = new Task(this, {
    autoRun: false,
    task: async () => {
      const zip = await dataSet(this.records, { kind: this.kind, exclude: this.exclude });
      saveFile(this.#named("data-set.zip"), "application/zip", zip as BlobPart);
    },
  });

  #named(file: string): string {
    return this.kind === "real" ? file : `${this.kind}-${file}`;
  }

  protected override render(): TemplateResult {
    const isPacking = this.#packing.status === TaskStatus.PENDING;
    return html`<div class="panels">
      <section>
        <h2>Share the data</h2>
        <p class="small">
          A Psych-DS data set: a row for each participant and for each round, with no recruiter’s
          id. Excluded people are marked, not left out. Read what people wrote before you publish
          it.
        </p>
        <button
          class="primary"
          aria-disabled=${isPacking}
          @click=${() => isPacking || this.#packing.run()}
        >
          ${isPacking ? "Packing…" : "Download the data set"}
        </button>
        ${this.#packing.render({ error: problem })}
      </section>
      <section>
        <h2>Pay the bonuses</h2>
        <p class="small">
          One line for each person, to paste into Prolific’s bulk bonus form. Paying the list twice
          pays everyone twice.
        </p>
        <label class="tick">
          <input type="checkbox" @change=${() => (this.unfinished = !this.unfinished)} />Also pay
          those who left early
        </label>
        ${this.#bonuses.render({ complete: (list) => this.#bonusList(list), error: problem })}
      </section>
    </div>`;
  }

  #bonusList({ text, lines, total, withheld }: BonusList): TemplateResult {
    return html`<div class="actions">
        <button @click=${() => saveFile(this.#named("bonuses.csv"), "text/csv", text)}>
          Download the bonus list
        </button>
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
