import { css, svg, type SVGTemplateResult } from "lit";
import type { Scale } from "../chart.js";
import { type Fit, type Line, truthAt } from "./world.js";

const STEPS = 80;
/** Far enough to lie outside the square. */
const FAR = 4;

type Corner = [number, number];

/** The two ends of a line, and then two corners far into one of its sides. */
function side([a, b, c]: Line, isPositive: boolean): Corner[] {
  const size = Math.hypot(a, b) || 1;
  const [across, up, offset] = [a / size, b / size, (c + (a + b) / 2) / size];
  const corner = (along: number, away: number): Corner => [
    0.5 - up * along + across * (away - offset),
    0.5 + across * along + up * (away - offset),
  ];
  const depth = (isPositive ? 1 : -1) * (FAR + Math.abs(offset));
  return [corner(-FAR, 0), corner(FAR, 0), corner(FAR, depth), corner(-FAR, depth)];
}

/** The true boundary, both models' lines, and the regions where the update differs. */
export function regions(fit: Fit | undefined, x: Scale, y: Scale): SVGTemplateResult {
  const path = (corners: Corner[]): string =>
    `M${corners.map(([across, up]) => `${x(across).toFixed(1)} ${y(up).toFixed(1)}`).join("L")}`;
  const curve = Array.from({ length: STEPS + 1 }, (_, at): Corner => [
    at / STEPS,
    truthAt(at / STEPS),
  ]);
  const truth = svg`<path class="truth" d=${path(curve)} />`;
  if (!fit) return truth;
  const truly = (isPositive: boolean): string =>
    path([...curve, [1, Number(isPositive)], [0, Number(isPositive)]]);
  // Where the update alone says this class, it has fixed that class's side and broken the other.
  const changed = (says: boolean): SVGTemplateResult => svg`
    <clipPath id="new-${says}"><path d=${path(side(fit.new, says))} /></clipPath>
    <clipPath id="old-${says}"><path d=${path(side(fit.old, !says))} /></clipPath>
    <g clip-path="url(#new-${says})"><g clip-path="url(#old-${says})">
      <path class="fixed" d=${truly(says)} />
      <path class="broken" d=${truly(!says)} />
      <path fill="url(#hatch)" d=${truly(!says)} />
    </g></g>`;
  return svg`
    <pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path class="hatch" d="M3 0v6" /></pattern>
    <clipPath id="square"><rect x=${x(0)} y=${y(1)} width=${x(1) - x(0)} height=${y(0) - y(1)} /></clipPath>
    ${changed(true)} ${changed(false)} ${truth}
    <g clip-path="url(#square)">
      <path class="line old" d=${path(side(fit.old, true).slice(0, 2))} />
      <path class="line" d=${path(side(fit.new, true).slice(0, 2))} />
    </g>`;
}

export const regionStyles = css`
  .truth,
  .line {
    fill: none;
    stroke: var(--ink);
    stroke-width: 2.25;
  }
  .line.old {
    stroke: var(--still-wrong);
    stroke-width: 1.75;
    stroke-dasharray: 7 5;
  }
  .truth {
    stroke: var(--still-right);
    stroke-width: 5;
  }
  .fixed {
    fill: var(--fixed);
    fill-opacity: 0.15;
  }
  .broken {
    fill: var(--newly-wrong);
    fill-opacity: 0.16;
  }
  .hatch {
    stroke: var(--newly-wrong);
    stroke-width: 1.5;
  }
`;
