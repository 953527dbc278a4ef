// HTML as text, so that a report can be written where there is no DOM.

export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === "object") return content?.map(textOf).join("") ?? "";
  if (content === false || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

/** Whatever is put in stays text, unless it is markup itself. Attributes need their quotes. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + textOf(contents[at])).join(""));
}

/** A table that scrolls sideways on a narrow screen. Each row's first cell heads it. */
export function table(
  label: string,
  headings: Content[],
  rows: readonly (readonly Content[])[],
  kind = "",
): Markup {
  const heading = (text: Content): Markup =>
    text ? markup`<th scope="col">${text}</th>` : markup`<td></td>`;
  const row = ([name, ...cells]: readonly Content[]): Markup =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
  return markup`<div class="scrolls" tabindex="0" role="group" aria-label="${label}">
    <table class="${kind}">
      <thead><tr>${headings.map(heading)}</tr></thead>
      <tbody>${rows.map(row)}</tbody>
    </table>
  </div>`;
}
