import { css, html, type TemplateResult } from "lit";
import type { Feature, Literal, PhaseReport } from "../../engine/index.js";
import { caseOf, glyph } from "../glyphs.js";
import type { GameContext, GameWords } from "./context.js";
import { appearanceOf, type GameObject } from "./drawing.js";
import { thumbnail } from "./object.js";
import { ruleWords } from "./words.js";

/** Beyond this many kinds of object, only the boundary's own clauses are drawn. */
const MAX_KINDS = 16;

const SURE_KEYS = {
  stillRight: "reveal.right",
  fixed: "reveal.fixed",
  wrong: "reveal.wrong",
  stillWrong: "reveal.stillWrong",
  newlyWrong: "reveal.newlyWrong",
} as const;
const UNSURE_KEYS = {
  stillRight: "reveal.safe",
  fixed: "reveal.fixed",
  wrong: "reveal.risky",
  stillWrong: "reveal.stillRisky",
  newlyWrong: "reveal.newlyRisky",
} as const;

const covers = (boundary: Literal[][], object: GameObject): boolean =>
  boundary.some((clause) => clause.every(({ feature, value }) => object[feature] === value));

/** Every kind of object that the boundaries tell apart, if there are few enough to draw. */
function everyKind(features: Feature[], phases: PhaseReport[]): GameObject[] | undefined {
  const named = new Set(phases.flatMap(({ boundary }) => boundary.flat().map((it) => it.feature)));
  const used = features.filter(({ name }) => named.has(name));
  if (used.reduce((count, { values }) => count * values.length, 1) > MAX_KINDS) return undefined;
  return used.reduce<GameObject[]>(
    (kinds, { name, values }) =>
      kinds.flatMap((kind) => values.map((it) => ({ ...kind, [name]: it }))),
    [{}],
  );
}

function tile(
  context: GameContext,
  object: GameObject,
  phase: PhaseReport,
  before?: PhaseReport,
): TemplateResult {
  const isInside = covers(phase.boundary, object);
  const kind = caseOf(before ? covers(before.boundary, object) : isInside, isInside);
  // Where he errs only some of the time, a kind of object is not simply right or wrong.
  const isSure = [phase, before ?? phase].every(
    (it) => it.errorInside === 1 && it.errorOutside === 0,
  );
  const keys = isSure ? SURE_KEYS : UNSURE_KEYS;
  const key = kind === "stillWrong" && !before ? keys.wrong : keys[kind];
  return html`<li class=${kind}>
    ${thumbnail(context, object)}<span class="case">${glyph(kind)} ${context.words.text(key)}</span>
  </li>`;
}

export const keptWords = (words: GameWords, compatibility: number): string =>
  words.text("reveal.kept", { share: words.percent(compatibility) });

/** The first phase of each version of Marvin. */
export const versionsOf = (phases: PhaseReport[]): PhaseReport[] =>
  phases.filter((phase, at) => at === 0 || phase.update !== null);

function versionTitle(words: GameWords, versions: PhaseReport[], phase: PhaseReport): string {
  if (versions.length === 1) return words.text("marvin.name");
  if (versions.length > 2) return words.text("reveal.from", { round: phase.firstRound });
  return words.text(phase === versions[0] ? "reveal.before" : "reveal.after");
}

export function versionHeading(
  words: GameWords,
  versions: PhaseReport[],
  phase: PhaseReport,
): TemplateResult {
  const accuracy = words.text("marvin.accuracy", { accuracy: words.percent(phase.accuracy) });
  return html`<p class="when">${versionTitle(words, versions, phase)} · ${accuracy}</p>`;
}

/** Where each version of Marvin erred, in words and in pictures. */
export function boundaries(context: GameContext, phases: PhaseReport[]): TemplateResult {
  const { study, words } = context;
  const versions = versionsOf(phases);
  const kinds = everyKind(study.features, versions);
  const ofClause = (clause: Literal[]): GameObject =>
    Object.fromEntries(clause.map(({ feature, value }) => [feature, value]));

  const panel = (phase: PhaseReport, at: number): TemplateResult => {
    const { insideWrong, insideRight, outsideWrong, outsideRight } = phase.counts;
    const objects = kinds ?? phase.boundary.map(ofClause);
    const isWordy = objects.some((object) => appearanceOf(study.features, object).isPartial);
    const rule = ruleWords(context, phase.boundary);
    const missed = words.text("reveal.missed", {
      wrong: insideWrong,
      count: insideWrong + insideRight,
      otherWrong: outsideWrong,
      others: outsideWrong + outsideRight,
    });
    return html`<div class="boundary">
      ${versionHeading(words, versions, phase)}
      <p class="rule">
        ${words.text(phase.errorInside === 1 ? "reveal.always" : "reveal.sometimes", { rule })}
      </p>
      <ul class=${isWordy ? "wordy" : ""}>
        ${objects.map((object) => tile(context, object, phase, kinds && versions[at - 1]))}
      </ul>
      <p class="counts">
        ${missed}
        ${phase.compatibility === null ? null : html`<br />${keptWords(words, phase.compatibility)}`}
      </p>
    </div>`;
  };
  return html`<div class="boundaries">${versions.map(panel)}</div>`;
}

export const boundaryStyles = css`
  .boundaries {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr));
    gap: 0 2.5rem;
  }
  .boundary {
    display: grid;
    grid-row: span 4;
    grid-template-rows: subgrid;
    max-width: 30rem;
    padding-top: 1.5rem;
    overflow-wrap: anywhere;
  }
  .when,
  .counts {
    color: var(--muted);
    font-size: 0.85rem;
  }
  .rule {
    font-family: var(--heading-font);
    font-size: 1.3rem;
    font-weight: 600;
    line-height: 1.25;
  }
  .boundary ul {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    align-content: start;
    gap: 0.3rem;
    margin: 0.75rem 0;
    padding: 0;
    list-style: none;
  }
  .boundary ul.wordy {
    grid-template-columns: repeat(auto-fill, minmax(7.5rem, 1fr));
  }
  .boundary .thumbnail.described {
    height: auto;
    border: 0;
  }
  .boundary li {
    padding: 0.2rem 0.1rem 0.35rem;
    border: 1.5px solid transparent;
    border-radius: 0.6rem;
    text-align: center;
  }
  .boundary li:is(.stillRight, .fixed) .thumbnail svg {
    opacity: 0.6;
  }
  .boundary li.stillWrong {
    border-color: var(--still-wrong);
  }
  .boundary li.newlyWrong {
    border-color: var(--newly-wrong);
    color: var(--newly-wrong);
  }
  .boundary li.fixed {
    color: var(--fixed);
  }
  .boundary li.stillRight {
    color: var(--muted);
  }
  .case {
    display: block;
    font-size: 0.72rem;
    font-weight: 600;
    line-height: 1.3;
  }
  .stillRight .case {
    font-weight: 400;
  }
`;
