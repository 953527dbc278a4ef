import { html, type TemplateResult } from "lit";

export function problem(error: unknown): TemplateResult {
  const message = error instanceof Error ? error.message : String(error);
  return html`<p class="notice" role="alert">${message}</p>`;
}

/** An error's message starts with the path of its `field`, if it has one. */
function partsOf(error: unknown): [field: string | undefined, text: string] {
  if (!(error instanceof Error)) return [undefined, String(error)];
  const { field, message } = error as Error & { field?: string };
  const lead = `${field}: `;
  return message.startsWith(lead) ? [field, message.slice(lead.length)] : [undefined, message];
}

/** An error's message as a sentence of its own. */
export function withoutField(error: unknown): string {
  const [, text] = partsOf(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error's message, with the option that it names as the page labels it. */
export function inThePagesWords(error: unknown, labels: Record<string, string>): string {
  const [field, text] = partsOf(error);
  if (field === undefined) return text;
  return `${Object.hasOwn(labels, field) ? labels[field] : field}: ${text}`;
}
