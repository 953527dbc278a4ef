import { type Destination, testDestination } from "consonance";
import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import { gameOf } from "./faults.js";
import type { Form } from "./form.js";

type Outcome = { state: "sending" | "passed" } | { state: "failed"; reason: string };

/** A test speaks only for the address that it was sent to. */
const keyOf = ({ kind, url = "", experimentId = "" }: Destination): string =>
  JSON.stringify([kind, url.trim(), experimentId.trim()]);

/** The test uploads of this visit, by destination. */
export class UploadTests {
  readonly #host: ReactiveControllerHost;
  readonly #outcomes = new Map<string, Outcome>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  isProven(destination: Destination): boolean {
    const outcome = this.#outcomes.get(keyOf(destination));
    return destination.kind === "download" || outcome?.state === "passed";
  }

  async #send({ study }: Form, destination: Destination): Promise<void> {
    const note = (outcome: Outcome): void => {
      this.#outcomes.set(keyOf(destination), outcome);
      this.#host.requestUpdate();
    };
    if (this.#outcomes.get(keyOf(destination))?.state === "sending") return;
    note({ state: "sending" });
    try {
      await testDestination({ ...gameOf(study), destinations: [destination] }, 0);
      note({ state: "passed" });
    } catch (error) {
      note({ state: "failed", reason: (error as Error).message });
    }
  }

  control(form: Form, destination: Destination, at: number): TemplateResult | typeof nothing {
    if (destination.kind === "download") return nothing;
    const outcome = this.#outcomes.get(keyOf(destination));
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
