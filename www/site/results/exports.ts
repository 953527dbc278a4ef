import { Task, TaskStatus } from "@lit/task";
import { dataSet, type Exclusions, type Records, type SessionKind } from "consonance";
import { saveFile } from "consonance/elements";
import { html, type TemplateResult } from "lit";
import { PageElement, problem } from "../../forms/index.js";
import { namedFor } from "./words.js";

export class Exports extends PageElement {
  static override properties = {
    records: { attribute: false },
    kind: {},
    exclude: { attribute: false },
  };

  declare records: Records;
  declare kind: SessionKind;
  declare exclude: Exclusions;

  readonly #packing = new Task(this, {
    autoRun: false,
    task: async () => {
      const zip = await dataSet(this.records, { kind: this.kind, exclude: this.exclude });
      saveFile(namedFor(this.kind, "data-set.zip"), "application/zip", zip as BlobPart);
    },
  });

  protected override render(): TemplateResult {
    const isPacking = this.#packing.status === TaskStatus.PENDING;
    return html`<section>
      <h2>Share the data</h2>
      <p class="small">
        A Psych-DS data set: a row for each participant and for each round, with no recruiter’s id.
        Its scores and bonuses are <b>in cents</b>. Excluded people are marked, not left out. Read
        what people wrote before you publish it.
      </p>
      <button
        class="primary"
        aria-disabled=${isPacking}
        @click=${() => isPacking || this.#packing.run()}
      >
        ${isPacking ? "Packing…" : "Download the data set"}
      </button>
      ${this.#packing.render({ error: problem })}
    </section>`;
  }
}
