// Marks for the values in a sentence, to pass to `Words.parts`.

import { html, type TemplateResult } from "lit";

export const bold = (text: string): TemplateResult => html`<b>${text}</b>`;

export const keyCap = (text: string): TemplateResult => html`<kbd>${text}</kbd>`;
