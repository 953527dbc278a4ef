import { css } from "lit";

export const boardStyles = css`
  :host {
    container-type: inline-size;
  }
  .game {
    display: grid;
    gap: 1.5rem 2rem;
    outline: none;
  }
  .board {
    --stage: 13rem;
    display: grid;
    grid-template: auto auto 1fr / minmax(0, 1fr);
    align-self: start;
    max-width: 46rem;
    min-height: 31.5rem;
    overflow: clip;
    border: 1px solid var(--rule);
    border-radius: 1rem;
    background: var(--surface);
    box-shadow: 0 12px 32px -20px #0004;
  }
  .board > .status {
    grid-row: 3;
  }
  .game:focus-visible .board {
    border-color: var(--still-wrong);
  }
  b {
    font-weight: 600;
  }
  p {
    margin: 0;
  }

  .scoreboard {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    column-gap: 1rem;
    padding: 0.6rem 1.25rem;
    color: var(--muted);
    font-size: 0.9rem;
  }
  .scoreboard b {
    color: var(--ink);
  }
  .score {
    margin-inline-start: 0.2rem;
    font-size: 1.2rem;
  }
  .progress svg {
    display: block;
    width: 100%;
    height: 2px;
    background: var(--rule);
    fill: var(--ink);
  }
  [dir="rtl"] .progress svg {
    transform: scaleX(-1);
  }

  .scene {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 0.75rem;
    padding: 1.25rem 1.25rem 0;
  }
  .inspection,
  .teammate {
    display: grid;
    grid-template: var(--stage) auto / minmax(0, 1fr);
    align-content: start;
    justify-items: center;
    row-gap: 0.6rem;
  }
  .belt {
    align-self: end;
    width: 100%;
    max-width: 17.5rem;
  }
  .band {
    fill: var(--paper);
    stroke: var(--still-right);
  }
  .roller {
    fill: var(--still-right);
  }
  .arriving {
    animation: arrive 0.3s ease-out;
  }
  table {
    width: 100%;
    table-layout: fixed;
    border-collapse: collapse;
    font-size: 0.9rem;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }
  th {
    width: 40%;
    padding: 0;
    padding-inline-end: 0.35rem;
    color: var(--muted);
    font-weight: 400;
    text-align: end;
  }
  td {
    padding: 0;
    padding-inline-start: 0.35rem;
    font-weight: 600;
  }
  .inspection:not(.overlong-words) table {
    table-layout: auto;
    overflow-wrap: normal;
  }
  /* Room for every value is kept in every round, so the choices never move under a finger. */
  .values {
    display: grid;
    grid-template-columns: minmax(auto, 1fr);
  }
  .values > * {
    grid-area: 1 / 1;
  }
  .room {
    visibility: hidden;
  }
  .room span::before {
    content: attr(data-text);
  }
  .inspection :is(th, td) {
    vertical-align: top;
  }
  /* The picture does not show this value, so its text stands out. */
  .undrawn td span {
    padding-inline: 0.3em;
    border-radius: 0.25rem;
    box-shadow: 0 0 0 1px var(--still-right);
    background: var(--paper);
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  .inspection.described {
    grid-template: minmax(var(--stage), auto) / minmax(0, 1fr);
    align-items: center;
  }
  .label {
    width: 100%;
    padding: 0.7em 0.3em;
    border: 1px solid var(--still-right);
    border-radius: 0.7rem;
    background: var(--paper);
  }
  .label th {
    width: auto;
  }
  .label table {
    font-size: 1.15em;
    line-height: 1.7;
  }
  .bubble {
    position: relative;
    grid-area: 1 / 1;
    align-self: start;
    padding: 0.45rem 0.9rem;
    border-radius: 0.8rem;
    background: light-dark(#eef0f3, #31353d);
    font-weight: 550;
    line-height: 1.25;
    text-align: center;
    animation: pop 0.2s ease-out;
  }
  .bubble::after {
    position: absolute;
    bottom: -5px;
    left: calc(50% - 6px);
    width: 12px;
    height: 12px;
    border-radius: 2px;
    background: inherit;
    rotate: 45deg;
    content: "";
  }
  .teammate .marvin {
    grid-area: 1 / 1;
    align-self: end;
    /* Not a percentage, which WebKit can take of the whole grid and not of the row. */
    height: calc(var(--stage) - 2.9rem);
  }
  .badge {
    display: grid;
    font-size: 0.9rem;
    line-height: 1.4;
    text-align: center;
  }
  .badge span,
  .prompt {
    color: var(--muted);
  }

  .message {
    display: grid;
    place-items: center;
    height: 3.75rem;
    padding-inline: 0.5rem;
    line-height: 1.2;
    text-align: center;
  }
  .verdict {
    display: flex;
    align-items: center;
    gap: 0.9em;
    padding: 0.45rem 1.1em;
    border: 1.5px solid var(--ink);
    border-radius: 2rem;
    overflow-wrap: normal;
    animation: pop 0.2s ease-out;
  }
  .verdict .reward {
    white-space: nowrap;
  }
  .was-right {
    border-color: var(--still-right);
  }
  .was-wrong {
    background: var(--ink);
    color: var(--paper);
    animation: shake 0.35s;
  }

  .choices {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.75rem;
    padding: 0 1.25rem 1.25rem;
  }
  .choices button {
    position: relative;
    display: grid;
    align-content: start;
    padding: 0.7rem 1rem;
    border-color: var(--still-right);
    border-radius: 0.7rem;
    background: var(--paper);
    box-shadow: 0 2px var(--still-right);
    line-height: 1.4;
    text-align: start;
    overflow-wrap: break-word;
    touch-action: manipulation;
    -webkit-user-select: none;
    user-select: none;
  }
  .choices button > :not(kbd) {
    min-width: 0;
  }
  .choices button:hover {
    border-color: var(--muted);
  }
  .choices button[aria-disabled="true"] {
    border-color: var(--rule);
    box-shadow: none;
    color: var(--muted);
    cursor: default;
  }
  .choices button.chosen {
    border-color: var(--ink);
    color: var(--ink);
    translate: 0 2px;
  }
  small {
    color: var(--muted);
    font-size: 0.85rem;
    font-weight: 400;
  }
  kbd {
    position: absolute;
    top: calc(50% - 0.8rem);
    inset-inline-end: 1rem;
    width: 1.6rem;
    border: 1px solid var(--still-right);
    border-radius: 0.35rem;
    background: var(--surface);
    color: var(--muted);
    font: inherit;
    font-size: 0.8rem;
    line-height: 1.5rem;
    text-align: center;
    /* The keys work only while the game has the focus, so only then are they shown. */
    visibility: hidden;
  }
  .game:focus-within kbd {
    visibility: visible;
  }
  .status button {
    margin-top: 0.5rem;
  }

  @container (width >= 38rem) {
    .choices small {
      padding-inline-end: 2rem;
    }
  }
  @container (width >= 54rem) {
    .game:has(.history) {
      grid-template-columns: minmax(0, 46rem) minmax(17rem, 1fr);
    }
  }
  @container (width < 38rem) {
    kbd {
      display: none;
    }
    /* Words that would not fit beside Marvin get the board's whole width, below him. */
    .inspection.long-words {
      display: contents;
    }
    .long-words .belt {
      align-self: start;
      justify-self: center;
      height: var(--stage);
    }
    .long-words > :is(table, .label) {
      grid-area: 2 / 1 / auto / -1;
      box-sizing: border-box;
    }
    .long-words.described + .teammate {
      grid-column: 1 / -1;
    }
  }
  @container (width < 30rem) {
    .board {
      --stage: 8.5rem;
      min-height: 25.5rem;
      font-size: 0.9rem;
    }
    .scoreboard {
      /* Room for two lines, so that a longer score never moves the choices. */
      align-items: center;
      height: 2.75rem;
      padding: 0 0.9rem;
      column-gap: 0.5rem;
      font-size: 0.8rem;
      line-height: 1.2;
    }
    .scoreboard > :last-child {
      text-align: end;
    }
    .score {
      font-size: 1rem;
    }
    .scene {
      grid-template-columns: minmax(0, 5fr) minmax(0, 4fr);
      gap: 0.25rem;
      padding: 0.75rem 0.6rem 0;
    }
    /* Five or six features still leave the choices on a phone’s screen. */
    .scene:has(tr:nth-child(5)) {
      --stage: 7rem;
      th {
        width: 57%;
      }
      table {
        font-size: 0.78rem;
      }
    }
    .label table {
      font-size: 0.82rem;
    }
    .bubble {
      padding-inline: 0.35rem;
      overflow-wrap: normal;
    }
    .teammate .marvin {
      height: calc(var(--stage) - 2.5rem);
    }
    table,
    .badge {
      font-size: 0.82rem;
    }
    .message {
      height: 3.25rem;
    }
    .verdict {
      flex-wrap: wrap;
      justify-content: center;
      gap: 0 0.6em;
      padding: 0.25rem 0.8em;
      font-size: 0.82rem;
    }
    .choices {
      gap: 0.5rem;
      padding: 0 0.6rem 0.75rem;
    }
    .choices button {
      padding: 0.6rem 0.75rem;
    }
    small {
      font-size: 0.8rem;
    }
  }

  @keyframes arrive {
    from {
      opacity: 0;
      translate: -40px;
    }
  }
  @keyframes pop {
    from {
      scale: 0.85;
    }
  }
  @keyframes shake {
    25%,
    75% {
      translate: -5px;
    }
    50% {
      translate: 5px;
    }
  }
`;
