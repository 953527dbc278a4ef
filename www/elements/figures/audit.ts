import { css, html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Audit, NoiseFloor } from "../../engine/index.js";
import { figuresOfCounts, figuresOfScores } from "../../view/report/figures.js";
import * as findings from "../../view/report/findings.js";
import { type Content, markup } from "../../view/report/markup.js";
import { repair, type ReportedRepair } from "../../view/report/repair.js";
import { REPORT_STYLES } from "../../view/report/styles.js";
import { type Cell, saveCsv, tableRows } from "../download.js";
import { glyphStyles } from "../glyphs.js";
import { theme } from "../theme.js";

const ROWS_LISTED = 10;

/** The report's own markup, in which every piece of a user's text is already escaped. */
const part = (content: Content): unknown => unsafeHTML(markup`${content}`.text);

/**
 * An audit, as its report shows it. The slots `report`, `rule` and `repair` take a page's
 * controls.
 */
export class AuditFigure extends LitElement {
  static override properties = {
    audit: { attribute: false },
    repair: { attribute: false },
    noise: { attribute: false },
  };
  static override styles = [
    theme,
    glyphStyles,
    unsafeCSS(REPORT_STYLES),
    css`
      .downloads {
        justify-content: start;
        margin-left: -0.5rem;
      }
    `,
  ];

  declare audit?: Audit;
  declare repair?: ReportedRepair;
  declare noise?: NoiseFloor;

  protected override render(): TemplateResult | typeof nothing {
    const { audit, repair: outcome, noise } = this;
    if (!audit) return nothing;
    const once = (make: (audit: Audit) => Content): unknown =>
      guard([audit], () => part(make(audit)));
    const download = (name: string, rows: () => Iterable<Cell[]>): TemplateResult =>
      html`<div class="downloads">
        <button @click=${() => saveCsv(`${name.replaceAll(" ", "-")}.csv`, rows())}>
          ↓ All ${name} as CSV
        </button>
      </div>`;
    const { rows, table } = audit.newlyWrong;
    return html`
      <section class="verdict" aria-live="polite">${once(findings.verdict)}</section>
      ${once(findings.reading)}
      <slot name="report"></slot>
      <section>${once(findings.slices)}</section>
      <slot name="rule"></slot>
      <div aria-live="polite">${once(findings.mentalModel)}</div>
      <slot name="repair"></slot>
      <div aria-live="polite">${part(outcome && repair(outcome))}</div>
      <slot></slot>
      <section>${once(findings.scores)} ${download("scores", () => scoreRows(audit))}</section>
      ${noise ? html`<section>${part(findings.noise(audit, noise))}</section>` : nothing}
      ${
        rows.length
          ? html`<section>
              ${once((audit) => findings.newlyWrong(audit, ROWS_LISTED))}
              ${download("newly wrong rows", () => tableRows(table))}
            </section>`
          : nothing
      }
    `;
  }
}

function* scoreRows(audit: Audit): Iterable<Cell[]> {
  yield ["scope", "rows", "score", "value", "low", "high"];
  const scopes = [
    ["all", "", [...figuresOfCounts(audit), ...figuresOfScores(audit)]] as const,
    ...audit.byClass.map((one) => ["class", one.name, figuresOfCounts(one)] as const),
    ...(audit.local ? [["trusted", audit.trusted, figuresOfCounts(audit.local)] as const] : []),
  ];
  for (const [scope, rows, figures] of scopes) {
    for (const { key, value, interval: [low = null, high = null] = [] } of figures) {
      yield [scope, rows, key, value, low, high];
    }
  }
  for (const { rule, compatibility, interval } of audit.slices) {
    yield ["slice", rule, "compatibility", compatibility, ...interval];
  }
}
