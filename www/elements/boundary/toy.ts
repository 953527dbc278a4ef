import { scaleLinear } from "d3-scale";
import { css, html, nothing, type PropertyValues, svg, type TemplateResult } from "lit";
import { formatPercent } from "../../view/format.js";
import { type Scale, Width } from "../chart.js";
import { downloads } from "../download.js";
import { LiveFigure } from "../live/figure.js";
import { regions, regionStyles } from "./regions.js";
import { type Fit, fit, isPositive, type Point, pointsFrom } from "./world.js";

const MOST_POINTS = 300;
const KEY_STEP = 0.03;
const KEYS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const inside = (share: number): number => Math.min(0.985, Math.max(0.015, share));

/** Points in two dimensions, an old and a new line through them, and where the new one is worse. */
export class BoundaryToy extends LiveFigure {
  static override properties = {
    seed: { type: Number },
    points: { attribute: false },
    fit: { state: true },
    held: { state: true },
  };
  static override styles = [
    LiveFigure.styles,
    regionStyles,
    css`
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
    `,
  ];

  declare seed?: number | null;
  /** By default they follow from the seed. */
  declare points?: Point[];
  declare private fit?: Fit;
  /** The point that the keyboard moves. */
  declare private held: number;
  readonly #width = new Width(this);
  #isFitting = false;
  #isDragging = false;

  constructor() {
    super();
    this.held = 0;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (!this.points || (changed.has("seed") && this.hasUpdated)) this.#reset();
    if (changed.has("points")) this.step((signal) => this.work(signal));
  }

  /** One fit at a time, and then the latest points: cancelling would cost a worker at each move. */
  protected async work(signal: AbortSignal): Promise<void> {
    if (this.#isFitting) return;
    this.#isFitting = true;
    try {
      for (let points; points !== this.points;) {
        points = this.points;
        this.fit = await fit(points ?? [], signal);
      }
      this.emit("boundary-change", { points: this.points, comparison: this.fit?.comparison });
    } finally {
      this.#isFitting = false;
    }
  }

  #reset(): void {
    [this.points, this.held] = [pointsFrom(this.seed ?? 1), 0];
  }

  #move(x: number, y: number): void {
    this.points = this.points?.map((point, at) =>
      at === this.held ? { ...point, x: inside(x), y: inside(y) } : point,
    );
  }

  #add(x: number, y: number): void {
    const { points = [] } = this;
    if (points.length < MOST_POINTS)
      [this.points, this.held] = [[...points, { x: inside(x), y: inside(y) }], points.length];
  }

  async #focusPoint(at: number): Promise<void> {
    this.held = at;
    await this.updateComplete;
    this.renderRoot.querySelector<SVGElement>('.point[tabindex="0"]')?.focus();
  }

  #onKey(event: KeyboardEvent, { x, y }: Point): void {
    const [across, up] = KEYS[event.key] ?? [];
    const count = this.points?.length ?? 1;
    if (across !== undefined && up !== undefined)
      this.#move(x + KEY_STEP * across, y + KEY_STEP * up);
    else if (event.key === "Enter" || event.key === " ")
      void this.#focusPoint((this.held + 1) % count);
    else return;
    event.preventDefault();
  }

  protected draw(): TemplateResult | typeof nothing {
    const [width, { points = [], fit }] = [this.#width.value, this];
    if (!width) return nothing;
    const height = Math.min(420, Math.max(300, 0.58 * width));
    const [x, y] = [
      scaleLinear([0, 1], [0.5, width - 0.5]),
      scaleLinear([0, 1], [height - 0.5, 0.5]),
    ];
    const place = ({ clientX, clientY }: MouseEvent): [number, number] => {
      const { left = 0, top = 0 } = this.#picture()?.getBoundingClientRect() ?? {};
      return [x.invert(clientX - left), y.invert(clientY - top)];
    };
    const drag = (event: PointerEvent): void =>
      void (this.#isDragging && this.#move(...place(event)));
    const drop = (): void => void (this.#isDragging = false);
    const addOne = (): void => {
      this.#add(0.5, 0.5);
      void this.#focusPoint(this.held);
    };
    const { old, new: updated, negativeFlipRate } = fit?.comparison ?? {};
    const stat = (name: string, share?: number | null): TemplateResult =>
      html`<div>
        <dt>${name}</dt>
        <dd>${typeof share === "number" ? formatPercent(share) : "–"}</dd>
      </div>`;
    return html`<dl aria-live="polite">
        ${stat("Old model right", old?.accuracy)} ${stat("Update right", updated?.accuracy)}
        ${stat("Newly wrong", negativeFlipRate)}
      </dl>
      ${KEY}
      <svg
        class="picture"
        width=${width}
        height=${height}
        role="group"
        aria-label="Points and boundaries"
        @pointermove=${drag}
        @pointerup=${drop}
        @pointercancel=${drop}
        @touchstart=${holdPage}
      >
        <rect
          class="ground"
          x=${x(0)}
          y=${y(1)}
          width=${width - 1}
          height=${height - 1}
          @click=${(event: MouseEvent) => this.#add(...place(event))}
        />
        <g class="regions">${regions(fit, x, y)}</g>
        ${points.map((point, at) => this.#point(point, at, x, y))}
        <text x="12" y=${height - 12}>
          ${fit || this.ariaBusy !== "false" ? "" : "The old model needs a square on each side."}
        </text>
      </svg>
      <div class="tools">
        <button @click=${addOne}>Add a point</button>
        <button @click=${() => this.#reset()}>Reset</button>
        ${downloads(
          "points",
          () => this.#picture(),
          () => [
            ["x", "y", "class", "early"],
            ...points.map((point) => [point.x, point.y, Number(isPositive(point)), !!point.early]),
          ],
        )}
      </div>`;
  }

  #picture(): SVGSVGElement | null {
    return this.renderRoot.querySelector(".picture");
  }

  #point(point: Point, at: number, x: Scale, y: Scale): TemplateResult {
    const grab = (event: PointerEvent): void => {
      [this.held, this.#isDragging] = [at, true];
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    };
    const label = `${point.early ? "Early" : "Later"} point at ${formatPercent(point.x, 0)} across and ${formatPercent(point.y, 0)} up. Arrow keys move it, and Enter picks the next.`;
    return svg`<g class="point" transform="translate(${x(point.x)} ${y(point.y)})" tabindex=${at === this.held ? 0 : nothing} role=${at === this.held ? "button" : nothing} aria-label=${at === this.held ? label : nothing}
        @pointerdown=${grab} @keydown=${(event: KeyboardEvent) => this.#onKey(event, point)}>
      <circle r="14" />${dot(!!point.early, isPositive(point))}
    </g>`;
  }
}

/** A finger on a point drags it, and anywhere else scrolls the page. */
const holdPage = {
  passive: false,
  handleEvent: (event: TouchEvent): void =>
    void ((event.target as Element).closest(".point") && event.preventDefault()),
};

const dot = (isEarly: boolean, isFilled: boolean): TemplateResult =>
  svg`<path class="dot ${isFilled ? "positive" : ""}" d=${isEarly ? "M-5 -5h10v10h-10z" : "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0"} />`;

const key = (name: string, marks: TemplateResult): TemplateResult =>
  html`<span
    ><svg width="22" height="14" viewBox="-11 -7 22 14" aria-hidden="true">${marks}</svg
    >${name}</span
  >`;

const KEY = html`<p class="keys">
  ${key("Truth", svg`<path class="truth" d="M-11 0h22" />`)}
  ${key("Old model", svg`<path class="line old" d="M-11 0h22" />`)}
  ${key("Update", svg`<path class="line" d="M-11 0h22" />`)}
  ${key("Fixed", svg`<path class="fixed" d="M-11 -7h22v14h-22z" />`)}
  ${key("Newly wrong", svg`<path class="broken" d="M-11 -7h22v14h-22z" /><path class="hatch" d="M-10 7l14 -14M-2 7l13 -13M-11 0l7 -7M6 7l5 -5" />`)}
  ${key("Early points", dot(true, true))}
</p>`;
