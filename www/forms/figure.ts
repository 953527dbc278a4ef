import { type Cell, chartStyles, downloads, theme, Width } from "consonance/elements";
import {
  css,
  type CSSResultGroup,
  html,
  LitElement,
  nothing,
  type PropertyDeclarations,
  type TemplateResult,
} from "lit";

export interface Drawing {
  height: number;
  /** What the picture shows, for a screen reader. */
  summary: string;
  marks: unknown;
}

/** A running total is smooth, so more points than this do not change its picture. */
const MOST_POINTS = 250;

/** The positions to draw of so many points: evenly spread, with the first and the last. */
export function drawnPositions(count: number): number[] {
  const length = Math.min(count, MOST_POINTS);
  return Array.from({ length }, (_, at) => at && Math.round((at * (count - 1)) / (length - 1)));
}

/** A page's figure, drawn at its own width, with its two downloads. */
export abstract class PageFigure extends LitElement {
  static override properties: PropertyDeclarations = { simulated: { type: Boolean } };
  static override styles: CSSResultGroup = [
    theme,
    chartStyles,
    css`
      .downloads {
        position: relative;
        margin-top: -1.55rem;
      }
    `,
  ];

  declare simulated?: boolean;
  protected abstract readonly fileName: string;
  readonly #width = new Width(this);

  protected abstract draw(width: number): Drawing;
  protected abstract rows(): Cell[][];

  protected override render(): TemplateResult | typeof nothing {
    const width = this.#width.value;
    if (!width) return nothing;
    const { height, summary, marks } = this.draw(width);
    // The label is inside the picture and the file's name, so that it travels with a download.
    return html`<svg width=${width} height=${height + 20} role="img" aria-label=${summary}>
        ${marks}
        <text y=${height + 15}>${this.simulated ? "Simulated players, not people." : ""}</text>
      </svg>
      ${downloads(
        `${this.simulated ? "simulated-" : ""}${this.fileName}`,
        () => this.renderRoot.querySelector("svg"),
        () => this.rows(),
      )}`;
  }
}

export { fitted } from "consonance/elements";
