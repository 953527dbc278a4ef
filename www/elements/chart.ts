import type { ScaleLinear } from "d3-scale";
import {
  css,
  type ReactiveController,
  type ReactiveElement,
  svg,
  type SVGTemplateResult,
} from "lit";

export type Scale = ScaleLinear<number, number>;

/** Follows an element's width, so that a chart is drawn in real pixels and its text never scales. */
export class Width implements ReactiveController {
  value = 0;
  readonly #host: ReactiveElement;
  readonly #observer = new ResizeObserver(([entry]) => {
    const width = Math.floor(entry?.contentRect.width ?? 0);
    if (width === this.value) return;
    this.value = width;
    // Drawing changes the height, which an observer must not do within its own frame.
    requestAnimationFrame(() => this.#host.requestUpdate());
  });

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }
}

export const chartStyles = css`
  svg {
    display: block;
    max-width: 100%;
  }
  svg text {
    fill: var(--muted);
    font-size: 12px;
  }
  svg .strong {
    fill: var(--ink);
    font-size: 13px;
    font-weight: 600;
  }
  .grid {
    stroke: var(--rule);
  }
  .caption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    color: var(--muted);
    font-size: 0.78rem;
    /* Two lines are no taller than the buttons, so nothing moves when the words arrive. */
    line-height: 1.25;
  }
  .caption .downloads {
    flex: none;
  }
`;

export interface Axis {
  scale: Scale;
  ticks: number[];
  format: (value: number) => string;
}

/** Quiet axes: a faint line for each y tick, and labels left of and below the plot. */
export function axes(x: Axis, y: Axis): SVGTemplateResult {
  const [left = 0, right = 0] = x.scale.range();
  const [bottom = 0] = y.scale.range();
  return svg`
    ${y.ticks.map(
      (tick) => svg`
        <line class="grid" x1=${left} x2=${right} y1=${y.scale(tick)} y2=${y.scale(tick)} />
        <text x=${left - 8} y=${y.scale(tick) + 4} text-anchor="end">${y.format(tick)}</text>`,
    )}
    ${x.ticks.map(
      (tick) => svg`
        <line class="grid" x1=${x.scale(tick)} x2=${x.scale(tick)} y1=${bottom} y2=${bottom + 5} />
        <text x=${x.scale(tick)} y=${bottom + 19} text-anchor="middle">${x.format(tick)}</text>`,
    )}`;
}

const LETTER_WIDTH = 7;
/** Chinese, Japanese and Korean letters are about twice as wide as Latin ones. */
const WIDE_LETTERS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** An estimate in pixels, since a chart is laid out before its text can be measured. */
export const textWidth = (text: string): number =>
  LETTER_WIDTH * (text.length + (text.match(WIDE_LETTERS)?.length ?? 0));

/** A name cut to fit a width in pixels, since SVG text does not wrap. */
export function fitted(name: string, width: number): string {
  const most = Math.max(4, Math.floor((name.length * width) / textWidth(name)));
  return name.length > most ? `${name.slice(0, most - 1)}…` : name;
}
