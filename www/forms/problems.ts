import type { ConsonanceError } from "consonance";
import { html, type TemplateResult } from "lit";
import { messageOf } from "../messages/errors.js";

export const problem = (error: unknown): TemplateResult =>
  html`<p class="notice" role="alert">${messageOf(error)}</p>`;

/** An error's own words, without the name of its field. */
export const withoutField = (error: unknown): string =>
  (error as Partial<ConsonanceError>).problem ?? messageOf(error);

/** An error's message, with the option that it names as the page labels it. */
export function inThePagesWords(error: unknown, labels: Record<string, string>): string {
  const { field } = error as Partial<ConsonanceError>;
  const label = field !== undefined && Object.hasOwn(labels, field) && labels[field];
  return label ? `${label}: ${withoutField(error)}` : messageOf(error);
}
