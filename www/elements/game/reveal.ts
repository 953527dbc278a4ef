import { css, html, LitElement, type PropertyValues, type TemplateResult } from "lit";
import {
  type JsonSource,
  readStudy,
  replay,
  type Replay,
  type RunRecord,
  type Study,
  type StudyFile,
} from "../../engine/index.js";
import { chartStyles, Width } from "../chart.js";
import { downloads } from "../download.js";
import { nextTask } from "../next-task.js";
import { theme } from "../theme.js";
import { boundaries, boundaryStyles } from "./boundaries.js";
import { curveRows, curveStyles, curveWords, drawCurve } from "./curve.js";
import { glyphStyles } from "../glyphs.js";
import { marvinStyles } from "./marvin.js";
import { modelErrors } from "./model-errors.js";
import { objectPatterns, objectStyles } from "./object.js";
import { loading, statusStyles, trouble } from "./status.js";
import { dollars } from "./words.js";

type Stage =
  | { name: "loading" }
  | { name: "failed"; error: unknown }
  | { name: "ready"; study: Study; result: Replay };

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
  static override properties = { study: {}, record: {}, stage: { state: true } };

  declare study?: JsonSource<StudyFile>;
  declare record?: JsonSource<RunRecord>;
  declare private stage: Stage;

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
    const next = await Promise.all([readStudy(source), replay(source, record)]).then(
      ([study, result]): Stage => ({ name: "ready", study, result }),
      (error: unknown): Stage => ({ name: "failed", error }),
    );
    if (this.stage === stage) this.stage = next;
  }

  protected override render(): TemplateResult {
    const { stage } = this;
    if (stage.name === "loading") return loading("Adding up…");
    if (stage.name === "failed") return trouble("This game cannot be shown", stage.error);
    const { study, result } = stage;
    const best = html`<b>${dollars(result.bestScore)}</b>`;
    return html`${objectPatterns}
      <p class="summary">
        You scored <b>${dollars(result.score)}</b>.
        ${study.cases ? html`An oracle that knew each of Marvin’s errors in advance would score ${best}. No player could know that much.` : html`Knowing where Marvin errs, the best play scores ${best}.`}
        ${study.bonus === "floor-each-round" ? `Kept from going below zero, your bonus is ${dollars(result.bonus)}.` : null}
      </p>
      ${this.#width.value > 0 ? drawCurve(result, this.#width.value, curveWords(Boolean(study.cases))) : null}
      ${downloads(
        "score-curve",
        () => this.renderRoot.querySelector("svg.curve"),
        () => curveRows(result),
      )}
      ${study.cases ? modelErrors(result.phases) : boundaries(study.features, result.phases)}`;
  }
}
