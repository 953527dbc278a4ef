import { html, type TemplateResult } from "lit";

export interface AnswerForm {
  fields: unknown;
  submitLabel: string;
  /** Takes the answers, or gives the reason why it cannot. */
  onSubmit: (form: HTMLFormElement) => string | undefined;
}

/** A participant's form. It words its own refusal, since the browser's would be in the browser's language. */
export function answerForm({ fields, submitLabel, onSubmit }: AnswerForm): TemplateResult {
  const say = (event: Event, text = ""): void =>
    (event.currentTarget as HTMLElement).querySelector(".unanswered")?.replaceChildren(text);
  const submit = (event: Event): void => {
    event.preventDefault();
    say(event, onSubmit(event.currentTarget as HTMLFormElement));
  };
  return html`<form novalidate @submit=${submit} @input=${say}>
    ${fields}
    <p class="unanswered" role="alert"></p>
    <p class="actions"><button class="primary">${submitLabel}</button></p>
  </form>`;
}
