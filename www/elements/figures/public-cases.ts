import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { CaseRow, Cases } from "../../engine/index.js";
import { type Cell, saveCsv } from "../download.js";
import { formatCount } from "../../view/format.js";
import { scrollShadow, theme } from "../theme.js";

/** More are listed as the reader scrolls. Thousands at once would stall the page. */
const ROWS_AT_A_TIME = 150;

const answer = (cases: Cases, isPositive: boolean): string =>
  isPositive ? cases.positive : cases.negative;

/** As text, a negative number would be quoted like a formula. */
const asCell = (value: string): Cell =>
  Number.isFinite(Number(value)) && String(Number(value)) === value ? Number(value) : value;

/** A further column of what is public, with its text for each case. */
export interface ExtraColumn {
  heading: string;
  cell: (row: number) => string;
}

/** The terms travel with the rows, in the first one. */
function csvRows(cases: Cases, extras: ExtraColumn[]): Cell[][] {
  return [
    [
      ...cases.columns,
      "true label",
      ...cases.models.map((model) => `advice: ${model}`),
      ...extras.map(({ heading }) => heading),
      "terms",
    ],
    ...cases.rows.map(({ values, truth, advice }, at) => [
      ...values.map(asCell),
      ...[truth, ...advice].map((isPositive) => answer(cases, isPositive)),
      ...extras.map(({ cell }) => cell(at)),
      at === 0 ? (cases.terms ?? null) : null,
    ]),
  ];
}

function row(
  cases: Cases,
  { values, truth, advice }: CaseRow,
  at: number,
  extras: ExtraColumn[],
): TemplateResult {
  const adviceCell = (says: boolean): TemplateResult =>
    says === truth
      ? html`<td class="right">${answer(cases, says)}</td>`
      : html`<td><b>${answer(cases, says)}</b> <small>wrong</small></td>`;
  return html`<tr>
    <th scope="row">${at + 1}</th>
    ${values.map((value) => html`<td>${value}</td>`)}
    <td class="truth">${answer(cases, truth)}</td>
    ${advice.map(adviceCell)} ${extras.map(({ cell }) => html`<td>${cell(at)}</td>`)}
  </tr>`;
}

const styles = css`
  :host {
    min-width: 0;
    font-size: 0.875rem;
  }
  .rows {
    max-height: 19.5rem;
    overflow: auto;
    /* The table scrolls; it never widens a grid or a fieldset around it. */
    contain: inline-size;
    border: 1px solid var(--rule);
    border-radius: 0.6rem;
    background: ${scrollShadow(css`var(--surface)`)};
  }
  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: 0.82rem;
    line-height: 1.3;
  }
  th,
  td {
    padding: 0.35rem 0.7rem;
    text-align: left;
    white-space: nowrap;
  }
  thead th {
    position: sticky;
    top: 0;
    border-bottom: 1px solid var(--still-right);
    background: var(--surface);
    font-weight: 600;
    vertical-align: bottom;
  }
  thead span {
    display: block;
    font-size: 0.72rem;
    font-weight: 400;
  }
  tbody th {
    width: 0;
    font-weight: 400;
  }
  tbody tr:nth-child(even) {
    background: color-mix(in srgb, var(--ink) 3%, transparent);
  }
  .truth {
    border-left: 1px solid var(--rule);
  }
  thead span,
  tbody th,
  .right,
  .size {
    color: var(--muted);
  }
  b {
    font-weight: 600;
  }
  small {
    display: block;
    color: var(--muted);
  }
  .downloads {
    align-items: center;
    justify-content: space-between;
  }
  .downloads button {
    flex: none;
  }
  p {
    max-width: 52rem;
    margin: 0.25rem 0;
    overflow-wrap: anywhere;
  }
`;

/** Exactly what a study's `cases` make public: every row, each model's advice, and the terms. */
export class PublicCases extends LitElement {
  static override styles = [theme, styles];
  static override properties = {
    cases: { attribute: false },
    extras: { attribute: false },
    listed: { state: true },
  };

  declare cases?: Cases;
  /** What else the study publishes about each case. */
  declare extras?: ExtraColumn[];
  declare private listed?: number;

  #listMore({ target }: Event): void {
    const { scrollTop, scrollHeight, clientHeight } = target as Element;
    const isNearEnd = scrollHeight - scrollTop < 3 * clientHeight;
    const { listed = ROWS_AT_A_TIME, cases } = this;
    if (isNearEnd && listed < (cases?.rows.length ?? 0)) this.listed = listed + ROWS_AT_A_TIME;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { cases, extras = [] } = this;
    if (!cases) return nothing;
    const { rows, columns, models, terms } = cases;
    const save = (): Promise<void> => saveCsv("public-cases.csv", csvRows(cases, extras));
    return html`<div
        class="rows"
        tabindex="0"
        role="group"
        aria-label="Cases that become public"
        @scroll=${(event: Event) => this.#listMore(event)}
      >
        <table>
          <thead>
            <tr>
              <th scope="col">Case</th>
              ${columns.map((name) => html`<th scope="col">${name}</th>`)}
              <th scope="col" class="truth">True label</th>
              ${models.map((name) => html`<th scope="col"><span>Advice of</span> ${name}</th>`)}
              ${extras.map(({ heading }) => html`<th scope="col">${heading}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.slice(0, this.listed ?? ROWS_AT_A_TIME).map((each, at) => row(cases, each, at, extras))}
          </tbody>
        </table>
      </div>
      <div class="downloads">
        <p class="size">
          All ${formatCount(rows.length)} cases, each with its true label and every model’s
          advice${extras.length ? ", and the further columns" : ""}.
        </p>
        <button aria-label="Download the public cases as CSV" @click=${save}>↓ CSV</button>
      </div>
      <p class="terms"><b>Terms.</b> ${terms?.trim() ? terms : "None are stated yet."}</p>`;
  }
}
