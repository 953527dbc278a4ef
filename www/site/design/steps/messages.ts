import { Task } from "@lit/task";
import { type StudyMessage, studyMessages } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { inputField, PageElement, problem } from "../../../forms/index.js";
import { idOf, withValue } from "../../../forms/paths.js";
import type { DraftForm } from "../draft.js";

type Row = Pick<StudyMessage, "key" | "english" | "shipped">;

/** Every message of the participant's page, each with a box to override it. */
export class MessageList extends PageElement {
  static override properties = {
    form: { attribute: false },
    isOpen: { state: true },
    query: { state: true },
  };

  declare form: DraftForm;
  declare isOpen?: boolean;
  declare query?: string;

  readonly #rows = new Task(this, {
    args: () => [this.form.draft.state.id, this.form.study.language] as const,
    task: () => studyMessages(this.form.study),
  });

  protected override render(): TemplateResult {
    const { form } = this;
    const count = Object.keys(form.study.messages).length;
    // A fault is never folded away.
    const isOpen = form.hasFaultIn("messages") || (this.isOpen ?? false);
    const toggle = ({ target }: Event): boolean =>
      (this.isOpen = (target as HTMLDetailsElement).open);
    return html`<details class="more" .open=${live(isOpen)} @toggle=${toggle}>
      <summary>
        The page’s own words
        <span>${count ? `${count} changed` : "buttons, headings, errors"}</span>
      </summary>
      <div id=${idOf("messages")} class="messages">
        ${isOpen ? this.#list(this.#rows.value ?? []) : nothing}
        ${this.#rows.error ? problem(this.#rows.error) : nothing}
      </div>
    </details>`;
  }

  #list(rows: Row[]): TemplateResult {
    const { form, query = "" } = this;
    const { messages } = form.study;
    // A file may hold a key that the page does not know, which has to be seen to be cleared.
    const strays = Object.keys(messages)
      .filter((key) => rows.length > 0 && !rows.some((row) => row.key === key))
      .map((key) => ({
        key,
        english: "Not a message of this page",
      }));
    const isFound = ({ key, english, shipped }: Row): boolean =>
      [key, english, shipped, messages[key]]
        .join("\n")
        .toLowerCase()
        .includes(query.trim().toLowerCase());
    const found = [...strays, ...rows].filter(isFound);
    return html`<p class="hint">An empty box keeps the grey text. Keep each {placeholder}.</p>
      ${form.faultsAt("messages")}
      <div role="search">${inputField("Find a message", query, (text) => (this.query = text))}</div>
      ${repeat(
        found,
        ({ key }) => key,
        (row) => this.#field(row),
      )}
      ${found.length === 0 && query ? html`<p class="hint">No message holds that.</p>` : nothing}`;
  }

  #field({ key, english, shipped }: Row): TemplateResult {
    const { form } = this;
    const path = `messages.${key}`;
    // A key has dots of its own, so it cannot be set by its path.
    const store = (text: string): void => {
      const entries = Object.entries({ ...form.study.messages, [key]: text }).filter(
        ([, value]) => value,
      );
      form.draft.edit(withValue(form.study, "messages", Object.fromEntries(entries)), path);
    };
    const hint = shipped === english ? undefined : english;
    return form.text(path, key, {
      text: form.study.messages[key] ?? "",
      placeholder: shipped,
      rows: 1,
      hint,
      store,
    });
  }
}
