import { css, html, svg, type TemplateResult } from "lit";

export const dot = (isEarly: boolean, isFilled: boolean): TemplateResult =>
  svg`<path class="dot ${isFilled ? "positive" : ""}" d=${isEarly ? "M-5 -5h10v10h-10z" : "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"} />`;

const key = (name: string, marks: TemplateResult): TemplateResult =>
  html`<span
    ><svg width="22" height="14" viewBox="-11 -7 22 14" aria-hidden="true">${marks}</svg
    >${name}</span
  >`;

export const KEY = html`<p class="keys">
  ${key("Truth", svg`<path class="truth" d="M-11 0h22" />`)}
  ${key("Old model", svg`<path class="line old" d="M-11 0h22" />`)}
  ${key("Update", svg`<path class="line" d="M-11 0h22" />`)}
  ${key("Fixed", svg`<path class="fixed" d="M-11 -7h22v14h-22z" />`)}
  ${key("Newly wrong", svg`<path class="broken" d="M-11 -7h22v14h-22z" /><path class="hatch" d="M-10 7l14 -14M-2 7l13 -13M-11 0l7 -7M6 7l5 -5" />`)}
  ${key("Early points", dot(true, true))}
</p>`;

export const toyStyles = css`
  .ground {
    fill: var(--surface);
    stroke: var(--rule);
    cursor: crosshair;
  }
  .regions {
    pointer-events: none;
  }
  .point {
    cursor: grab;
    outline: none;
  }
  .point circle {
    fill: transparent;
  }
  .dot {
    fill: var(--surface);
    stroke: var(--muted);
    stroke-width: 1.5;
  }
  .dot.positive {
    fill: var(--muted);
  }
  .point:focus-visible circle {
    stroke: var(--fixed);
    stroke-width: 2;
  }
  .keys,
  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1rem 1rem;
    margin: 0 0 0.5rem;
    color: var(--muted);
    font-size: 0.8rem;
  }
  .keys span {
    display: flex;
    align-items: center;
    gap: 0.35rem;
  }
  .tools {
    gap: 0.4rem;
    margin: 0.5rem 0 0;
  }
  .tools > button {
    min-height: 2.25rem;
    padding: 0 0.7rem;
    color: var(--ink);
  }
  .tools .downloads {
    margin-left: auto;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 10rem));
    margin: 0 0 0.6rem;
  }
  dt {
    color: var(--muted);
    font-size: 0.8rem;
  }
  dd {
    margin: 0;
    font-size: 1.35rem;
    font-weight: 600;
    line-height: 1.2;
  }
  dl > :last-child dd {
    color: var(--newly-wrong);
  }
`;
