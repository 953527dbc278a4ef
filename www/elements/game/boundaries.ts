import { css, html, type TemplateResult } from "lit";
import type { Feature, Literal, PhaseReport } from "../../engine/index.js";
import { caseOf, glyph } from "../glyphs.js";
import { type GameObject, thumbnail } from "./object.js";
import { boundaryWords, percent } from "./words.js";

/** Beyond this many kinds of object, only the boundary's own clauses are drawn. */
const MAX_KINDS = 16;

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

function tile(object: GameObject, phase: PhaseReport, before?: PhaseReport): TemplateResult {
  const isInside = covers(phase.boundary, object);
  const kind = caseOf(before ? covers(before.boundary, object) : isInside, isInside);
  // Where he errs only some of the time, a kind of object is not simply right or wrong.
  const isSure = [phase, before ?? phase].every(
    (it) => it.errorInside === 1 && it.errorOutside === 0,
  );
  const [right, wrong] = isSure ? ["right", "wrong"] : ["safe", "risky"];
  const words = {
    stillRight: right,
    fixed: "fixed",
    stillWrong: before ? `still ${wrong}` : wrong,
    newlyWrong: `newly ${wrong}`,
  }[kind];
  return html`<li class=${kind}>
    ${thumbnail(object)}<span class="case">${glyph(kind)} ${words}</span>
  </li>`;
}

export const keptWords = (compatibility: number): string =>
  `Compatibility: he kept ${percent(compatibility)} of his right answers.`;

/** The first phase of each version of Marvin. */
export const versionsOf = (phases: PhaseReport[]): PhaseReport[] =>
  phases.filter((phase, at) => at === 0 || phase.update !== null);

export function versionTitle(versions: PhaseReport[], at: number): string {
  if (versions.length === 1) return "Marvin";
  if (versions.length > 2) return `From round ${versions[at]?.firstRound}`;
  return at === 0 ? "Before the update" : "After the update";
}

function panel(
  phase: PhaseReport,
  title: string,
  kinds?: GameObject[],
  before?: PhaseReport,
): TemplateResult {
  const { insideWrong, insideRight, outsideWrong, outsideRight } = phase.counts;
  const ofClause = (clause: Literal[]): GameObject =>
    Object.fromEntries(clause.map(({ feature, value }) => [feature, value]));
  return html`<div class="boundary">
    <p class="when">${title} · ${percent(phase.accuracy)} accurate</p>
    <p class="rule">
      ${phase.errorInside === 1 ? "Wrong" : "Errs"} on ${boundaryWords(phase.boundary)}
    </p>
    <ul>
      ${
        kinds?.map((object) => tile(object, phase, before)) ??
        phase.boundary.map((clause) => tile(ofClause(clause), phase))
      }
    </ul>
    <p class="counts">
      He missed ${insideWrong} of ${insideWrong + insideRight} such objects, and
      ${outsideWrong || "none"} of the other ${outsideWrong + outsideRight}.
      ${phase.compatibility === null ? null : html`<br />${keptWords(phase.compatibility)}`}
    </p>
  </div>`;
}

/** Where each version of Marvin erred, in words and in pictures. */
export function boundaries(features: Feature[], phases: PhaseReport[]): TemplateResult {
  const versions = versionsOf(phases);
  const kinds = everyKind(features, versions);
  return html`<div class="boundaries">
    ${versions.map((phase, at) => panel(phase, versionTitle(versions, at), kinds, versions[at - 1]))}
  </div>`;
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
