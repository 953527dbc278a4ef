import { css, html, type TemplateResult } from "lit";
import type { Curves, Method } from "../../engine/index.js";
import { formatDecimal } from "../../view/format.js";
import { METHOD_LABELS } from "../live/experiment.js";

const percent = (share: number): string =>
  Number.isFinite(share) ? `${formatDecimal(100 * share, 0)}%` : "–";

/** What each method has removed and what it has kept at one λ, beside the plain update. */
export function tradeOff(
  curves: Curves | undefined,
  methods: Method[],
  lambda: number,
): TemplateResult {
  const row = (method: Method): TemplateResult => {
    const [plain, point] = [0, lambda].map((at) =>
      curves?.points.find((one) => one.method === method && one.lambda === at),
    );
    const old = curves?.old.accuracy ?? NaN;
    const gone = 1 - (1 - (point?.compatibility ?? NaN)) / (1 - (plain?.compatibility ?? NaN));
    const kept = ((point?.accuracy ?? NaN) - old) / ((plain?.accuracy ?? NaN) - old);
    const cell = (share: number, kind: string): TemplateResult =>
      html`<td>
        <span class="meter ${kind}" style="--share: ${Math.min(1, Math.max(0, share || 0))}"
          >${percent(share)}</span
        >
      </td>`;
    return html`<tr>
      <th scope="row">${METHOD_LABELS[method]}</th>
      ${cell(1 - gone, "left")}${cell(kept, "kept")}
    </tr>`;
  };
  return html`<table>
    <thead>
      <tr>
        <td></td>
        <th scope="col">New errors left</th>
        <th scope="col">Accuracy gain kept</th>
      </tr>
    </thead>
    <tbody>
      ${methods.map(row)}
    </tbody>
  </table>`;
}

export const tradeOffStyles = css`
  table {
    width: 100%;
    margin-bottom: 1rem;
    border-collapse: collapse;
    font-size: 0.875rem;
    table-layout: fixed;
  }
  th {
    padding: 0;
    font-weight: 550;
    text-align: left;
    white-space: nowrap;
  }
  thead th {
    color: var(--muted);
    font-size: 0.78rem;
    line-height: 1.2;
    white-space: normal;
  }
  thead td {
    width: 8rem;
  }
  td {
    padding: 0.1rem 1rem 0.1rem 0;
  }
  .meter {
    display: grid;
    grid-template-columns: 2.75rem 1fr;
    align-items: center;
  }
  .meter::after {
    width: calc(var(--share) * 100%);
    height: 0.55rem;
    border-radius: 1px;
    background: var(--fixed);
    content: "";
    transition: width 0.2s;
  }
  .meter.left::after {
    background: var(--newly-wrong);
  }
`;
