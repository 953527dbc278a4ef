import { scaleLinear } from "d3-scale";
import { html, nothing, type PropertyValues, svg, type TemplateResult } from "lit";
import { formatPercent } from "../../view/format.js";
import { type Scale, Width } from "../chart.js";
import { downloads } from "../download.js";
import { LiveFigure } from "../live/figure.js";
import { dot, KEY, toyStyles } from "./look.js";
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
  static override styles = [LiveFigure.styles, regionStyles, toyStyles];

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
    const drag = (event: PointerEvent): void => {
      if (this.#isDragging) this.#move(...place(event));
    };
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
  handleEvent: (event: TouchEvent): void => {
    if ((event.target as Element).closest(".point")) event.preventDefault();
  },
};
