import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { css, html, LitElement, nothing, svg, type TemplateResult } from "lit";
import type { Dissonance, Sweep, SweepPoint } from "../../engine/index.js";
import { axes, chartStyles, type Scale, Width } from "../chart.js";
import { type Cell, downloads } from "../download.js";
import { formatCount, formatPercent, formatScore } from "../format.js";
import { theme } from "../theme.js";

export const DISSONANCE_LABELS: Record<Dissonance, string> = {
  "new-error": "New-error",
  imitation: "Imitation",
  "strict-imitation": "Strict imitation",
};

type Measure = "accuracy" | "auc";

const MEASURES: Record<Measure, { title: string; format: (value: number) => string }> = {
  accuracy: { title: "Accuracy", format: formatPercent },
  auc: { title: "AUC", format: formatScore },
};
const LEGEND = 30;
const MARGIN = { top: 30, right: 22, bottom: 28, left: 52 };
const PANEL = 238;
const FOOT = 18;

/** A sweep's accuracy and AUC against its compatibility, one line for each dissonance. */
export class CurvesFigure extends LitElement {
  static override properties = {
    sweep: { attribute: false },
    method: {},
    lambda: { type: Number },
  };
  static override styles = [
    theme,
    chartStyles,
    css`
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
      .curve.chosen {
        stroke: var(--ink);
        stroke-width: 2.25;
      }
      .point {
        fill: var(--muted);
      }
      .point.chosen {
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
      svg .strong {
        fill: var(--ink);
        font-size: 13px;
        font-weight: 600;
      }
      svg .halo {
        paint-order: stroke;
        stroke: var(--paper);
        stroke-width: 4;
        stroke-linejoin: round;
      }
    `,
  ];

  declare sweep?: Sweep;
  /** The dissonance and the λ to pick out. */
  declare method?: Dissonance;
  declare lambda?: number;
  readonly #width = new Width(this);

  protected override render(): TemplateResult | typeof nothing {
    const { sweep } = this;
    const width = this.#width.value;
    if (!width) return nothing;
    const height = LEGEND + 2 * PANEL + FOOT;
    const least = Math.min(
      0.999,
      ...(sweep?.points.map((point) => point.compatibility ?? 1) ?? [0.9]),
    );
    const x = scaleLinear([least - (1 - least) * 0.08, 1], [MARGIN.left, width - MARGIN.right]);
    const label =
      "Accuracy and AUC against compatibility, as λ rises. The numbers download as CSV.";
    return html`
      <svg width=${width} height=${height} role="img" aria-label=${label}>
        ${this.#legend(width)} ${this.#panel("accuracy", x, LEGEND)}
        ${this.#panel("auc", x, LEGEND + PANEL)}
        <text x=${(MARGIN.left + width - MARGIN.right) / 2} y=${height - 8} text-anchor="middle">
          Compatibility with the old model →
        </text>
      </svg>
      <div class="caption">
        <span
          >${sweep ? `Means over ${formatCount(sweep.repeats)} random split${sweep.repeats > 1 ? "s" : ""}.` : ""}</span
        >
        ${downloads(
          "curves",
          () => this.renderRoot.querySelector("svg"),
          () => (sweep ? toRows(sweep) : []),
        )}
      </div>
    `;
  }

  #methods(): Dissonance[] {
    return [...new Set(this.sweep?.points.map(({ method }) => method))];
  }

  #legend(width: number): TemplateResult[] {
    const spacing = Math.min(128, (width - 124) / 2);
    return this.#methods().map((method, at) => {
      const [left, chosen] = [2 + at * spacing, method === this.method];
      return svg`
        <path class="curve ${method} ${chosen ? "chosen" : ""}" d="M${left} 13.5h18" />
        <text class=${chosen ? "strong" : ""} x=${left + 24} y="18">${DISSONANCE_LABELS[method]}</text>`;
    });
  }

  #panel(measure: Measure, x: Scale, top: number): TemplateResult {
    const { title, format } = MEASURES[measure];
    const heading = svg`<text class="strong" x="0" y=${top + 16}>${title}</text>`;
    const old = this.sweep?.old[measure] ?? null;
    const points = this.sweep?.points.filter((point) => point.compatibility !== null) ?? [];
    if (old === null || points.length === 0) {
      const reason =
        this.sweep?.old.reasons[measure] ?? this.sweep?.points[0]?.reasons.compatibility;
      return svg`${heading}<text x="0" y=${top + 40}>${reason}</text>`;
    }

    const values = [old, ...points.map((point) => point[measure] ?? old)];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const pad = Math.max(0.1 * (high - low), 0.002);
    const y = scaleLinear([low - pad, high + pad], [top + PANEL - MARGIN.bottom, top + MARGIN.top]);
    const place = (point: SweepPoint): [number, number] => [
      x(point.compatibility ?? 1),
      y(point[measure] ?? old),
    ];
    const xTicks = x.ticks(Math.min(5, (x(1) - MARGIN.left) / 70));
    const xDecimals = xTicks.some((tick) => Math.round(tick * 1e4) % 10)
      ? 4
      : xTicks.some((tick) => Math.round(tick * 1e3) % 10)
        ? 3
        : 2;

    const curve = (method: Dissonance): TemplateResult => {
      const own = points
        .filter((point) => point.method === method)
        .sort((a, b) => a.lambda - b.lambda);
      const chosen = method === this.method ? "chosen" : "";
      return svg`
        <path class="curve ${method} ${chosen}" d=${line()(own.map(place)) ?? ""} />
        ${own.map(place).map(([cx, cy]) => svg`<circle class="point ${chosen}" cx=${cx} cy=${cy} r=${chosen ? 2.75 : 1.75} />`)}`;
    };
    const current = points.find(
      ({ method, lambda }) => method === this.method && lambda === this.lambda,
    );
    return svg`
      ${heading}
      ${axes(
        { scale: x, ticks: xTicks, format: (tick) => formatScore(tick, xDecimals) },
        { scale: y, ticks: y.ticks(4), format },
      )}
      <line class="old" x1=${MARGIN.left} x2=${x(1)} y1=${y(old)} y2=${y(old)} />
      <text class="halo" x=${MARGIN.left + 2} y=${y(old) - 6}>Old model</text>
      ${this.#methods().map(curve)}
      ${current ? marker(current.lambda, place(current), x(1)) : nothing}`;
  }
}

function marker(lambda: number, [cx, cy]: [number, number], right: number): TemplateResult {
  const fitsRight = cx + 64 < right;
  return svg`
    <circle class="current" cx=${cx} cy=${cy} r="5.5" />
    <text class="strong halo" x=${cx + (fitsRight ? 8 : -12)} y=${cy + (fitsRight ? -11 : 4)} text-anchor=${fitsRight ? "start" : "end"}>
      ${lambda === 0 ? "Plain update" : `λ = ${lambda}`}
    </text>`;
}

function toRows({ old, points, repeats, seed }: Sweep): Cell[][] {
  return [
    [
      "method",
      "lambda",
      "compatibility",
      "compatibility_positive",
      "compatibility_negative",
      "accuracy",
      "auc",
      "old_accuracy",
      "old_auc",
      "repeats",
      "seed",
    ],
    ...points.map(
      ({ method, lambda, compatibility, compatibilityByClass: byClass, accuracy, auc }) => [
        method,
        lambda,
        compatibility,
        byClass.positive,
        byClass.negative,
        accuracy,
        auc,
        old.accuracy,
        old.auc,
        repeats,
        seed,
      ],
    ),
  ];
}
