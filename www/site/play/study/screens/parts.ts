import { recordFileName, type RunRecord } from "consonance";
import { markdown, saveFile } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import type { Exit } from "../recruiter.js";

export interface Screen {
  /** For styles and tests. */
  name: string;
  /** A new title makes a new screen, which takes the focus. */
  title: string;
  body: TemplateResult;
}

export const prose = (text = ""): TemplateResult =>
  html`<div class="prose">${markdown(text)}</div>`;

export const primary = (label: string, onClick: () => unknown): TemplateResult =>
  html`<button type="button" class="primary" @click=${onClick}>${label}</button>`;

export const secondary = (label: string, onClick: () => unknown): TemplateResult =>
  html`<button type="button" @click=${onClick}>${label}</button>`;

export function saveButton(
  record: RunRecord | undefined,
  button = secondary,
  onSave?: () => void,
): unknown {
  if (!record) return nothing;
  const save = (): void => {
    saveFile(recordFileName(record), "application/json", JSON.stringify(record));
    onSave?.();
  };
  return button("Save my answers as a file", save);
}

/** The way back to the recruiter. It is a link, so that nobody is carried off while reading. */
export function wayOut(exit: Exit | undefined): TemplateResult {
  if (!exit) return html`<p>You can now close this page.</p>`;
  const link = (label: string): TemplateResult =>
    html`<a class="button primary" href=${exit.url} rel="noreferrer">${label}</a>`;
  if (!exit.code) return html`<p class="actions">${link("Return to get your credit")}</p>`;
  return html`<div class="card exit">
    <p><span>Your completion code</span> <code>${exit.code}</code></p>
    ${link("Return to Prolific")}
  </div>`;
}
