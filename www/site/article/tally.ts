import { compare, type Comparison } from "consonance";
import {
  CASE_LABELS,
  caseOf,
  formatPercent,
  formatScore,
  glyph,
  glyphStyles,
  LiveFigure,
  saveCsv,
} from "consonance/elements";
import { css, html, type TemplateResult } from "lit";

const CASES = 20;
const rightExcept = (...wrong: number[]): boolean[] =>
  Array.from({ length: CASES }, (_, at) => !wrong.includes(at));

const OLD = rightExcept(16, 17, 18, 19);
const PRESETS = { Incompatible: rightExcept(3, 8, 12), Compatible: rightExcept(17, 18, 19) };

/** Twenty cases that the reader makes right or wrong, and the score that they add up to. */
export class TallyFigure extends LiveFigure {
  static override properties = { isRight: { state: true }, scores: { state: true } };
  static override styles = [
    LiveFigure.styles,
    glyphStyles,
    css`
      .groups {
        display: grid;
        grid-template-columns: 4fr 1fr;
        gap: 0.75rem;
      }
      fieldset {
        display: grid;
        grid-template-columns: repeat(8, 1fr);
        gap: 0.25rem;
        min-width: 0;
        margin: 0;
        padding: 0;
        border: 0;
      }
      fieldset + fieldset {
        grid-template-columns: 1fr 1fr;
      }
      legend {
        padding: 0 0 0.3rem;
        color: var(--muted);
        font-size: 0.8rem;
        white-space: nowrap;
      }
      fieldset button {
        display: grid;
        place-items: center;
        min-height: 3.25rem;
        padding: 0;
        font-size: 1.6rem;
      }
      .formula {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        justify-content: center;
        gap: 0.25rem 0.75rem;
        margin: 1.5rem 0 0.5rem;
        font-size: 1rem;
      }
      .fraction {
        display: grid;
        text-align: center;
      }
      .fraction > :last-child {
        border-top: 1.5px solid;
      }
      b {
        font-weight: 620;
      }
      .result {
        min-width: 3.5rem;
        font-size: 1.6rem;
      }
      .broken {
        color: var(--newly-wrong);
      }
      .accuracy {
        margin: 0 0 0.75rem;
        color: var(--muted);
        font-size: 0.875rem;
        text-align: center;
      }
      .caption > span {
        display: flex;
        gap: 0.4rem;
      }
      .caption > span button {
        min-height: 2.25rem;
        padding: 0 0.7rem;
        color: var(--ink);
      }
      @media (width < 36rem) {
        fieldset {
          grid-template-columns: repeat(4, 1fr);
        }
        fieldset + fieldset {
          grid-template-columns: 1fr;
        }
        fieldset button {
          min-height: 2.75rem;
        }
        .formula > :first-child {
          flex: 100%;
          text-align: center;
        }
        .formula {
          gap: 0.25rem 0.5rem;
          font-size: 0.85rem;
        }
        .result {
          font-size: 1.2rem;
        }
        .formula > .fraction {
          min-width: 14.5rem;
        }
      }
    `,
  ];

  /** Whether the update is right on each case. */
  declare private isRight: boolean[];
  declare private scores?: Comparison;

  constructor() {
    super();
    this.isRight = PRESETS.Incompatible;
  }

  protected async work(signal: AbortSignal): Promise<void> {
    const updated = this.isRight;
    const scores = await compare({ truth: OLD.map(() => true), old: OLD, new: updated, signal });
    if (updated === this.isRight) this.scores = scores;
  }

  #set(updated: boolean[]): void {
    this.isRight = updated;
    this.step((signal) => this.work(signal));
  }

  protected draw(): TemplateResult {
    const { isRight: updated, scores } = this;
    const nameAt = (at: number): keyof typeof CASE_LABELS => caseOf(!OLD[at], !updated[at]);
    const cell = (at: number): TemplateResult =>
      html`<button
        aria-label="Case ${at + 1}: ${CASE_LABELS[nameAt(at)]}"
        @click=${() => this.#set(updated.with(at, !updated[at]))}
      >
        ${glyph(nameAt(at))}
      </button>`;
    const group = (legend: string, wasRight: boolean): TemplateResult =>
      html`<fieldset>
        <legend>${legend}</legend>
        ${[...OLD.keys()].filter((at) => OLD[at] === wasRight).map(cell)}
      </fieldset>`;
    const { stillRight = "–", newlyWrong = "–" } = scores?.counts ?? {};
    const kept = html`${glyph("stillRight")} <b>${stillRight}</b> still right`;
    const save = (): Promise<void> =>
      saveCsv("cases.csv", [
        ["case", "kind"],
        ...OLD.map((_, at) => [at + 1, CASE_LABELS[nameAt(at)]]),
      ]);
    return html`<div class="groups">
        ${group("The old model was right", true)} ${group("Was wrong", false)}
      </div>
      <p class="formula" role="status">
        <b>Compatibility =</b>
        <span class="fraction">
          <span>${kept}</span><span class="visually-hidden">divided by</span>
          <span
            >${kept} +
            <span class="broken"
              >${glyph("newlyWrong")} <b>${newlyWrong}</b> newly wrong</span
            ></span
          >
        </span>
        <b class="result">= ${scores ? formatScore(scores.compatibility, 2) : "–"}</b>
      </p>
      <p class="accuracy">
        Accuracy: ${scores ? formatPercent(scores.old.accuracy, 0) : "–"} before,
        <b>${scores ? formatPercent(scores.new.accuracy, 0) : "–"}</b> after
      </p>
      <div class="caption">
        <span
          >${Object.entries(PRESETS).map(([name, preset]) => html`<button @click=${() => this.#set(preset)}>${name}</button>`)}</span
        >
        <div class="downloads">
          <button aria-label="Download the twenty cases as CSV" @click=${save}>↓ CSV</button>
        </div>
      </div>`;
  }
}
