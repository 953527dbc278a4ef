import { html, nothing, type TemplateResult } from "lit";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

/** Only the entity itself is parsed, so no markup can come with it. */
const withEntities = (text: string): string =>
  text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(entity, "text/html").body.textContent || " ",
  );

const all = (tokens: Token[]): unknown[] => tokens.map((token) => one(token as MarkedToken));

function link({ href, tokens }: Tokens.Link): unknown {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return all(tokens);
  // A new tab, so that following a link does not leave the page.
  return html`<a href=${href} target="_blank" rel="noreferrer">${all(tokens)}</a>`;
}

function list({ ordered, start, items }: Tokens.List): TemplateResult {
  const rows = items.map(({ tokens }) => html`<li>${all(tokens)}</li>`);
  return ordered
    ? html`<ol start=${start}>
        ${rows}
      </ol>`
    : html`<ul>
        ${rows}
      </ul>`;
}

function table({ header, rows }: Tokens.Table): TemplateResult {
  const row = (cells: Tokens.TableCell[]): TemplateResult =>
    html`<tr>
      ${cells.map(({ header, tokens }) =>
        header && tokens.length > 0 ? html`<th>${all(tokens)}</th>` : html`<td>${all(tokens)}</td>`,
      )}
    </tr>`;
  return html`<table>
    ${[header, ...rows].map(row)}
  </table>`;
}

function one(token: MarkedToken): unknown {
  switch (token.type) {
    case "paragraph":
      return html`<p>${all(token.tokens)}</p>`;
    // The page has the one h1, and a single level below it can never skip one.
    case "heading":
      return html`<h2 class="depth-${token.depth}">${all(token.tokens)}</h2>`;
    case "text":
      return token.tokens ? all(token.tokens) : withEntities(token.text);
    case "strong":
      return html`<strong>${all(token.tokens)}</strong>`;
    case "em":
      return html`<em>${all(token.tokens)}</em>`;
    case "del":
      return html`<s>${all(token.tokens)}</s>`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "code":
      return html`<pre>${token.text}</pre>`;
    case "blockquote":
      return html`<blockquote>${all(token.tokens)}</blockquote>`;
    case "link":
      return link(token);
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "br":
      return html`<br />`;
    case "hr":
      return html`<hr />`;
    case "escape":
    case "image":
      return token.text;
    case "html":
      return token.block ? html`<p>${token.raw}</p>` : token.raw;
    case "space":
    case "def":
      return nothing;
    default:
      return token.raw;
  }
}

/**
 * Markdown as a Lit template. It never passes through an HTML string: markup stays text, an image
 * gives way to its description, and only http, https and mailto addresses become links.
 */
export const markdown = (text: string): TemplateResult => html`${all(Lexer.lex(text))}`;
