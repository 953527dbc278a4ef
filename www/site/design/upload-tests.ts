import { type Destination, testDestination } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { gameOf } from "./faults.js";
import type { DraftForm } from "./draft.js";

type Outcome = { state: "sending" | "passed" } | { state: "failed"; reason: string };

/** A test speaks only for the address that it was sent to. */
const keyOf = ({ kind, url = "", experimentId = "" }: Destination): string =>
  JSON.stringify([kind, url.trim(), experimentId.trim()]);

/** Test uploads, by destination. The draft remembers those that passed. */
export class UploadTests {
  readonly #outcomes = new Map<string, Outcome>();

  #outcome({ draft }: DraftForm, destination: Destination): Outcome | undefined {
    const key = keyOf(destination);
    const earlier = draft.state.proven?.includes(key) ? ({ state: "passed" } as const) : undefined;
    return this.#outcomes.get(key) ?? earlier;
  }

  isProven(form: DraftForm, destination: Destination): boolean {
    return destination.kind === "download" || this.#outcome(form, destination)?.state === "passed";
  }

  async #send({ draft, study }: DraftForm, destination: Destination): Promise<void> {
    const key = keyOf(destination);
    const note = (outcome: Outcome): void => {
      this.#outcomes.set(key, outcome);
      const others = draft.state.proven?.filter((other) => other !== key) ?? [];
      draft.record({ proven: outcome.state === "passed" ? [...others, key] : others });
    };
    if (this.#outcomes.get(key)?.state === "sending") return;
    note({ state: "sending" });
    try {
      const tested = { ...gameOf(study), destinations: [destination] };
      await testDestination(tested, 0);
      note({ state: "passed" });
    } catch (error) {
      note({ state: "failed", reason: (error as Error).message });
    }
  }

  control(form: DraftForm, destination: Destination, at: number): TemplateResult | typeof nothing {
    if (destination.kind === "download") return nothing;
    const outcome = this.#outcome(form, destination);
    return html`<div class="actions upload-test">
      <button
        ?disabled=${form.hasFaultIn(`destinations[${at}]`)}
        @click=${() => this.#send(form, destination)}
      >
        Send a test upload
      </button>
      <div role="status">${outcome ? verdict(outcome) : nothing}</div>
    </div>`;
  }
}

function verdict(outcome: Outcome): TemplateResult {
  if (outcome.state === "failed") return html`<p class="fault impossible">${outcome.reason}</p>`;
  return outcome.state === "sending"
    ? html`<p class="hint">Sending…</p>`
    : html`<p class="fault passed">The test record was accepted.</p>`;
}
