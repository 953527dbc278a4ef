import { css, html, svg, type TemplateResult } from "lit";

export type Mood = "watching" | "pleased" | "sorry" | "proud";

const FACES = {
  watching: svg`<g class="eyes"><rect x="41" y="45" width="8" height="13" rx="4" />
    <rect x="65" y="45" width="8" height="13" rx="4" /></g><path d="M52 65q5 4 10 0" />`,
  pleased: svg`<path d="M41 54q6-10 12 0M67 54q6-10 12 0M51 62q9 10 18 0" />`,
  sorry: svg`<path d="M41 48l10-4M79 48l-10-4M51 68q3-4 6 0t6 0t6 0" />
    <g class="eyes"><rect x="44" y="52" width="7" height="8" rx="3.5" />
    <rect x="69" y="52" width="7" height="8" rx="3.5" /></g>`,
  proud: svg`<path d="M41 53q6-6 12 0M51 63q10 8 19-1" />
    <g class="eyes"><rect x="69" y="44" width="8" height="13" rx="4" /></g>`,
};

const SPARKLES = svg`<path class="sparkles" d="M104 6q1 9 10 10q-9 1-10 10q-1-9-10-10q9-1 10-10Z
  M12 14q.6 5.4 6 6q-5.4.6-6 6q-.6-5.4-6-6q5.4-.6 6-6Z" />`;

/** The AI teammate. Once updated, he wears a bow tie. */
export function drawMarvin(mood: Mood, isUpdated = false): TemplateResult {
  return html`<svg class="marvin ${mood}" viewBox="0 0 120 140" aria-hidden="true">
    <ellipse class="shadow" cx="60" cy="135" rx="32" ry="4" />
    <path class="arm left" d="M38 98q-14 4-15 18" />
    <path class="arm right" d="M82 98q14 4 15 18" />
    <rect class="trim" x="40" y="122" width="40" height="13" rx="6.5" />
    <rect class="trim" x="52" y="80" width="16" height="12" />
    <rect class="shell" x="36" y="89" width="48" height="37" rx="13" />
    ${
      isUpdated
        ? svg`<path class="bulb" d="M60 97l-13-7v14l26-14v14Z" />`
        : svg`<path class="seam" d="M51 104h18M51 111h18" />`
    }
    <g class="head">
      <path class="seam" d="M60 27V15" />
      <circle class="bulb" cx="60" cy="11" r="5.5" />
      <rect class="trim" x="14" y="45" width="92" height="20" rx="6" />
      <rect class="shell" x="21" y="26" width="78" height="58" rx="21" />
      <rect class="screen" x="29" y="34" width="62" height="42" rx="14" />
      <g class="face">${FACES[mood]}</g>
    </g>
    ${mood === "proud" ? SPARKLES : null}
  </svg>`;
}

export const marvinStyles = css`
  .marvin {
    --line: light-dark(#2a2e37, #0f1012);
    display: block;
    overflow: visible;
    stroke-width: 2.2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .marvin :is(.shell, .trim, .bulb, .seam) {
    stroke: var(--line);
  }
  .marvin .shell {
    fill: light-dark(#f7f6f2, #dcdde0);
  }
  .marvin .trim {
    fill: #9aa3b2;
  }
  .marvin :is(.bulb, .sparkles) {
    fill: #7fd6c8;
  }
  .marvin .screen {
    fill: #252a35;
  }
  .marvin .shadow {
    fill: #00000018;
  }
  .marvin .head .seam {
    stroke: light-dark(#2a2e37, #9aa3b2);
  }
  .marvin .arm {
    fill: none;
    stroke: #9aa3b2;
    stroke-width: 7;
    transition: rotate 0.25s;
  }
  .marvin .left {
    transform-origin: 38px 98px;
  }
  .marvin .right {
    transform-origin: 82px 98px;
  }
  .marvin .face path {
    fill: none;
    stroke: #a9f0e4;
    stroke-width: 3;
  }
  .marvin .eyes {
    fill: #a9f0e4;
    transform-origin: 60px 52px;
    animation: blink 4.5s infinite;
  }
  .marvin .head {
    transform-origin: 60px 84px;
    transition: rotate 0.25s;
  }
  .marvin.watching .head {
    rotate: -4deg;
  }
  .marvin.sorry .head {
    rotate: 9deg;
  }
  .marvin.pleased .left {
    rotate: 75deg;
  }
  .marvin:is(.pleased, .proud) .right {
    rotate: -75deg;
  }
  @keyframes blink {
    95%,
    99% {
      scale: 1;
    }
    97% {
      scale: 1 0.1;
    }
  }
`;
