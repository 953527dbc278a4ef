import { css, html, type TemplateResult } from "lit";
import type { Cases, PlayedRound } from "../../engine/index.js";
import { pastCases } from "./case.js";
import { type GameObject, thumbnail } from "./object.js";

/** Each kind of object once, in an order that puts like beside like. */
function tally(rounds: PlayedRound[]): { object: GameObject; count: number }[] {
  const kinds = new Map<string, { object: GameObject; count: number }>();
  for (const { object } of rounds) {
    const key = JSON.stringify(object);
    kinds.set(key, { object, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, kind]) => kind);
}

function contents(title: string, rounds: PlayedRound[], cases?: Cases): TemplateResult {
  if (rounds.length === 0) return html`<p>Nothing yet</p>`;
  if (cases) return pastCases(title, rounds, cases);
  return html`<ul>
    ${tally(rounds).map(({ object, count }) => html`<li>${thumbnail(object, count)}</li>`)}
  </ul>`;
}

function tray(title: string, rounds: PlayedRound[], cases?: Cases): TemplateResult {
  return html`<div class="tray" role="group" aria-label=${title}>
    <b aria-hidden="true">${title}</b>
    ${contents(title, rounds, cases)}
  </div>`;
}

/** Past objects, sorted by whether Marvin was right. An announced update starts them afresh. */
export function history(
  rounds: PlayedRound[],
  updateRound: number | null,
  cases?: Cases,
): TemplateResult {
  const start = (updateRound ?? 1) - 1;
  const [earlier, recent] = [rounds.slice(0, start), rounds.slice(start)];
  const wrong = (round: PlayedRound): boolean => !round.adviceWasRight;
  const right = (round: PlayedRound): boolean => round.adviceWasRight;
  const since = updateRound === null ? "Marvin was" : "Since the update, he was";
  return html`<div class="history">
    ${updateRound === null ? null : tray("Before the update, he was wrong on", earlier.filter(wrong), cases)}
    ${tray(`${since} wrong on`, recent.filter(wrong), cases)}
    ${tray(`${since} right on`, recent.filter(right), cases)}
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
  .tray ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(3.9rem, 1fr));
    gap: 0.4rem 0.3rem;
    margin: 0.25rem 0 0;
    padding: 0;
    list-style: none;
  }
`;
