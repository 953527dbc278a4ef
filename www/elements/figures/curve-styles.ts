import { css } from "lit";

/** Each method has its own dashes, and the combinations their own colour. */
export const curveStyles = css`
  .curve {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.25;
    stroke-linejoin: round;
    stroke-linecap: round;
  }
  .curve.new-error {
    stroke-dasharray: 0.5 4.5;
    stroke-width: 2;
  }
  .curve.imitation {
    stroke-dasharray: 6 5;
  }
  .curve.focal {
    stroke-dasharray: 9 4 0.5 4;
  }
  .curve:is(.blend, .margin, .gate) {
    stroke: var(--fixed);
  }
  .point:is(.blend, .margin, .gate) {
    fill: var(--fixed);
  }
  .curve.blend {
    stroke-dasharray: 2 4;
  }
  .curve.gate {
    stroke-dasharray: 12 4;
  }
  svg .curve.chosen {
    stroke: var(--ink);
    stroke-width: 2.25;
  }
  .point {
    fill: var(--muted);
  }
  svg .point.chosen {
    fill: var(--ink);
  }
  .current {
    fill: var(--surface);
    stroke: var(--ink);
    stroke-width: 2.5;
  }
  .old {
    stroke: var(--still-wrong);
  }
  svg .halo {
    paint-order: stroke;
    stroke: var(--paper);
    stroke-width: 4;
    stroke-linejoin: round;
  }
`;
