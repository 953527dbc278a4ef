import { css } from "lit";
import { scrollShadow } from "../theme.js";

export const caseStyles = css`
  .casework {
    display: flex;
    flex-direction: column;
  }
  .card {
    display: grid;
    flex: 1;
    align-content: center;
    margin: 1.25rem 1.25rem 0.5rem;
    padding: 1rem 1.25rem;
    border: 1px solid var(--rule);
    border-radius: 0.7rem;
    background: var(--paper);
    animation: arrive 0.3s ease-out;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(7rem, 30%), 1fr));
    grid-auto-flow: dense;
    gap: 0.9rem 1rem;
    margin: 0;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  dl.dense {
    grid-template-columns: repeat(auto-fit, minmax(max(5.5rem, 21%), 1fr));
    gap: 0.6rem;
  }
  dl div {
    display: grid;
    grid-row: span 2;
    grid-template-rows: subgrid;
    gap: 0;
  }
  .wide {
    grid-column: span 2;
  }
  dt {
    align-self: end;
    color: var(--muted);
    font-size: 0.82em;
  }
  dd {
    margin: 0;
    font-weight: 600;
  }
  dl:not(.dense) dd {
    font-size: 1.15em;
  }

  /* Room for the longest text is kept in every round, so the choices never move under a finger. */
  [data-longest] {
    display: grid;
  }
  [data-longest] > *,
  [data-longest]::after {
    grid-area: 1 / 1;
  }
  [data-longest]::after {
    visibility: hidden;
    content: attr(data-longest);
  }

  /* The advice and the choices stay on screen while a tall card scrolls behind them. */
  .dock {
    position: sticky;
    bottom: 0;
    padding-top: 0.5rem;
    background: var(--surface);
    container-type: scroll-state;
  }
  @container scroll-state(stuck: bottom) {
    .adviser::before {
      position: absolute;
      inset: auto 0 100%;
      padding: 1rem 0 0;
      background: linear-gradient(transparent, var(--surface) 55%);
      color: var(--muted);
      font-size: 0.75rem;
      line-height: 1.3;
      text-align: center;
      content: "↓ " attr(data-hint) / "";
    }
  }
  .dock kbd {
    top: 0.5rem;
    inset-inline-end: 0.6rem;
  }
  .adviser {
    display: grid;
    grid-template: 1fr auto / auto minmax(0, 1fr);
    gap: 0.2rem 1rem;
    padding: 0 1.25rem;
  }
  .adviser .marvin {
    grid-row: span 2;
    align-self: end;
    height: 5.5em;
  }
  .speech {
    align-self: end;
    justify-items: start;
  }
  .speech::after,
  .speech .bubble {
    align-self: end;
    padding: 0.4rem 0.9rem;
    font-size: 1.1em;
    font-weight: 550;
    line-height: 1.3;
    text-align: start;
    overflow-wrap: anywhere;
  }
  .speech .bubble::after {
    bottom: 0.7rem;
    inset-inline: -5px auto;
  }
  .adviser .badge {
    display: block;
    padding: 0 0.9rem 0.4rem;
    text-align: start;
  }

  table.past {
    display: block;
    max-height: 13rem;
    margin-top: 0.25rem;
    overflow: auto;
    contain: inline-size;
    background: ${scrollShadow(css`var(--paper)`)};
    font-size: 0.8rem;
  }
  .past :is(th, td) {
    padding-block: 0.15rem;
    padding-inline: 0 0.8rem;
    font-weight: 400;
    text-align: start;
    white-space: nowrap;
  }
  .past th {
    position: sticky;
    top: 0;
    background: var(--paper);
  }

  @container (width >= 54rem) {
    .game.of-cases:has(.history) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
  @container (width < 30rem) {
    .card {
      margin: 0.6rem 0.6rem 0.25rem;
      padding: 0.6rem 0.5rem;
    }
    dl.dense {
      gap: 0.4rem 0.3rem;
      font-size: 0.85rem;
    }
    dl {
      row-gap: 0.5rem;
    }
    .dock .message {
      height: 2.75rem;
    }
    .adviser {
      column-gap: 0.7rem;
      padding: 0 0.9rem;
    }
    .adviser .marvin {
      height: 4rem;
    }
    .adviser .badge {
      padding-bottom: 0;
    }
    .speech {
      font-size: 0.85rem;
    }
  }
`;
