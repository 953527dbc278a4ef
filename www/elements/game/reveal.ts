import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import {
  type JsonSource,
  replay,
  type Replay,
  type RunRecord,
  type StudyFile,
} from "../../engine/index.js";
import { chartStyles, Width } from "../chart.js";
import { downloads } from "../download.js";
import { bold } from "../../messages/marks.js";
import { nextTask } from "../next-task.js";
import { theme } from "../theme.js";
import { boundaries, boundaryStyles } from "./boundaries.js";
import { type GameContext, type GameWords, openStudy } from "./context.js";
import { curveRows, curveStyles, type CurveWords, drawCurve } from "./curve.js";
import { glyphStyles } from "../glyphs.js";
import { marvinStyles } from "./marvin.js";
import { modelErrors } from "./model-errors.js";
import { objectPatterns, objectStyles } from "./object.js";
import { loading, statusStyles, trouble } from "./status.js";

type Stage =
  | { name: "loading" }
  | { name: "failed"; error: unknown }
  | { name: "ready"; context: GameContext; result: Replay };

function curveWords({ study, words }: GameContext): CurveWords {
  return {
    you: words.text("chart.you"),
    best: words.text(study.cases ? "chart.oracle" : "chart.best"),
    round: words.text("chart.round"),
    update: words.text("chart.update"),
    advisor: words.text("marvin.name"),
    summary: (yours, best) =>
      words.text(study.cases ? "chart.summaryOracle" : "chart.summary", { yours, best }),
    cases: {
      stillRight: words.text("reveal.right"),
      stillWrong: words.text("reveal.wrong"),
      fixed: words.text("reveal.fixed"),
      newlyWrong: words.text("reveal.newlyWrong"),
    },
    amount: (amount) => words.shortMoney(amount),
  };
}

const revealStyles = css`
  p {
    margin: 0;
  }
  .summary {
    margin-bottom: 1rem;
    color: var(--muted);
  }
  .summary b {
    color: var(--ink);
    font-weight: 600;
  }
  .boundaries {
    margin-top: 0.5rem;
    border-top: 1px solid var(--rule);
  }
`;

/** Shows how a run went and where Marvin erred. It gives the answers away. */
export class RevealElement extends LitElement {
  static override styles = [
    theme,
    chartStyles,
    objectStyles,
    marvinStyles,
    statusStyles,
    glyphStyles,
    curveStyles,
    boundaryStyles,
    revealStyles,
  ];
  static override properties = {
    study: {},
    record: {},
    stage: { state: true },
    words: { state: true },
  };

  declare study?: JsonSource<StudyFile>;
  declare record?: JsonSource<RunRecord>;
  declare private stage: Stage;
  declare private words?: GameWords;

  readonly #width = new Width(this);

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated || changed.has("study") || changed.has("record")) void this.#load();
  }

  async #load(): Promise<void> {
    const stage = (this.stage = { name: "loading" });
    const { study: source, record } = this;
    if (source === undefined || record === undefined) return;
    // The game's last round, and the page's answer to it, have filled this task already.
    await nextTask();
    let next: Stage;
    try {
      const context = await openStudy(Promise.resolve(source), this, (words) => {
        if (this.stage === stage) this.words = words;
      });
      next = { name: "ready", context, result: await replay(source, record) };
    } catch (error) {
      next = { name: "failed", error };
    }
    if (this.stage === stage) this.stage = next;
  }

  protected override render(): TemplateResult {
    const { stage, words } = this;
    if (!words) return loading();
    return html`<div lang=${words.language} dir=${words.dir}>
      ${
        stage.name === "ready"
          ? this.#result(stage.context, stage.result)
          : stage.name === "failed"
            ? trouble(words, "reveal.failed", stage.error)
            : loading(words.lookUp("reveal.loading"))
      }
    </div>`;
  }

  #result(context: GameContext, result: Replay): TemplateResult {
    const { study, words } = context;
    const sentence = (key: `reveal.${"score" | "best" | "oracle" | "floored"}`, amount: number) =>
      words.parts(key, { amount: words.money(amount) }, bold);
    const width = this.#width.value;
    return html`${objectPatterns}
      <p class="summary">
        ${sentence("reveal.score", result.score)}
        ${sentence(study.cases ? "reveal.oracle" : "reveal.best", result.bestScore)}
        ${study.bonus === "floor-each-round" ? sentence("reveal.floored", result.bonus) : null}
      </p>
      ${width > 0 ? drawCurve(result, width, curveWords(context)) : null}
      ${downloads(
        "score-curve",
        () => this.renderRoot.querySelector("svg.curve"),
        () => curveRows(result),
        (format) => words.text("reveal.download", { format }),
      )}
      ${study.cases ? modelErrors(words, result.phases) : boundaries(context, result.phases)}`;
  }
}
