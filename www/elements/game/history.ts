import { css, html, type TemplateResult } from "lit";
import type { PlayedRound } from "../../engine/index.js";
import { pastCases } from "./case.js";
import type { GameContext } from "./context.js";
import { appearanceOf, type GameObject } from "./drawing.js";
import { thumbnail } from "./object.js";

/** Each kind of object once, in an order that puts like beside like. */
function tally(rounds: PlayedRound[]): { object: GameObject; count: number }[] {
  const kinds = new Map<string, { object: GameObject; count: number }>();
  for (const { object } of rounds) {
    const key = JSON.stringify(object);
    kinds.set(key, { object, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, kind]) => kind);
}

function contents(context: GameContext, title: string, rounds: PlayedRound[]): TemplateResult {
  const { study, words } = context;
  if (rounds.length === 0) return html`<p>${words.text("history.empty")}</p>`;
  if (study.cases) return pastCases(context, study.cases, title, rounds);
  const isWordy = rounds.some(({ object }) => appearanceOf(study.features, object).isPartial);
  return html`<ul class=${isWordy ? "wordy" : ""}>
    ${tally(rounds).map(({ object, count }) => html`<li>${thumbnail(context, object, count)}</li>`)}
  </ul>`;
}

/** Past objects, sorted by whether Marvin was right. An announced update starts them afresh. */
export function history(
  context: GameContext,
  rounds: PlayedRound[],
  updateRound: number | null,
): TemplateResult {
  const { words } = context;
  const tray = (title: string, among: PlayedRound[], wasRight: boolean): TemplateResult => {
    const listed = among.filter(({ adviceWasRight }) => adviceWasRight === wasRight);
    return html`<div class="tray" role="group" aria-label=${title}>
      <b aria-hidden="true">${title}</b>
      ${contents(context, title, listed)}
    </div>`;
  };
  const start = (updateRound ?? 1) - 1;
  const [earlier, recent] = [rounds.slice(0, start), rounds.slice(start)];
  const isUpdated = updateRound !== null;
  return html`<div class="history">
    ${isUpdated ? tray(words.text("history.wrongBefore"), earlier, false) : null}
    ${tray(words.text(isUpdated ? "history.wrongSince" : "history.wrong"), recent, false)}
    ${tray(words.text(isUpdated ? "history.rightSince" : "history.right"), recent, true)}
  </div>`;
}

export const historyStyles = css`
  .history {
    display: grid;
    align-content: start;
    gap: 1rem;
  }
  .tray {
    min-height: 6.6rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--rule);
    font-size: 0.85rem;
  }
  .tray b {
    font-weight: 600;
  }
  .tray p {
    margin: 0.25rem 0 0;
    color: var(--muted);
  }
  .tray ul.wordy {
    grid-template-columns: repeat(auto-fill, minmax(7.5rem, 1fr));
  }
  .tray ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(3.9rem, 1fr));
    gap: 0.4rem 0.3rem;
    margin: 0.25rem 0 0;
    padding: 0;
    list-style: none;
  }
`;
