import { css, html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";

/** The value of each visible feature. */
export type GameObject = Record<string, string>;

// Calmer than CSS's own, and chosen to differ in lightness as well as in hue.
const COLORS = new Map([
  ["red", "#e2566b"],
  ["blue", "#2f5fd0"],
  ["green", "#58b577"],
  ["yellow", "#f4c542"],
  ["purple", "#7657c8"],
]);
const NO_COLOR = "#b4b7be";
const RADII = new Map([
  ["small", 17],
  ["large", 33],
]);
const USUAL_RADIUS = 26;

const DRAWN = new Map([
  ["shape", ["square", "circle", "rectangle"]],
  ["size", ["small", "large"]],
  ["texture", ["solid", "checkered"]],
  ["fur", ["present", "absent"]],
  ["horizontalPole", ["present", "absent"]],
]);

/** Whether the picture tells this value to someone who cannot see colour. */
export const isDrawn = (feature: string, value: string): boolean =>
  DRAWN.get(feature)?.includes(value) ?? false;

/** Only a name or a hex code: anything longer could refer to a file. */
export const isColor = (value: string): boolean =>
  /^(#[\da-f]+|[a-z]+)$/i.test(value) && CSS.supports("color", value);

const paintOf = (color = ""): string => COLORS.get(color) ?? (isColor(color) ? color : NO_COLOR);

function box(halfWidth: number, halfHeight: number): string {
  const [x, y] = [halfWidth - 3, halfHeight - 3];
  return `M${-x} ${-halfHeight}H${x}q3 0 3 3V${y}q0 3-3 3H${-x}q-3 0-3-3V${-y}q0-3 3-3Z`;
}

/** A path around the origin, and half of its height. */
function outline(shape: string | undefined, r: number): [string, number] {
  if (shape === "circle")
    return [`M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`, r];
  if (shape === "square") return [box(r * 0.92, r * 0.92), r * 0.92];
  if (shape === "rectangle") return [box(r * 1.2, r * 0.62), r * 0.62];
  // A lump, which claims to be no shape in particular.
  const lump = `M${-r} ${r * 0.3}C${-r} ${-r * 0.3} ${-r * 0.4} ${-r * 1.1} ${r * 0.3} ${-r * 0.8}
    S${r * 1.3} ${r * 0.8} ${r * 0.3} ${r * 0.8}S${-r} ${r * 0.9} ${-r} ${r * 0.3}Z`;
  return [lump, r * 0.8];
}

/** Draws an object that stands on the origin, within 100 units across and 80 up. */
export function drawObject(object: GameObject): SVGTemplateResult {
  const [path, halfHeight] = outline(object.shape, RADII.get(object.size ?? "") ?? USUAL_RADIUS);
  const paint = paintOf(object.color);
  const isFurry = object.fur === "present";
  return svg`<g transform="translate(0 ${-halfHeight - (isFurry ? 6 : 1)})">
    ${isFurry ? svg`<path class="fur" d=${path} stroke=${paint} />` : nothing}
    <path d=${path} fill=${paint} />
    ${object.texture === "checkered" ? svg`<path d=${path} fill="url(#checks)" />` : nothing}
    <path class="edge" d=${path} />
    ${
      object.horizontalPole === "present"
        ? svg`<rect class="pole" x="-48" y="-3" width="96" height="6" rx="3" />`
        : nothing
    }
  </g>`;
}

/** Render this once beside any drawn objects. */
export const objectPatterns = html`<svg class="patterns" aria-hidden="true">
  <pattern id="checks" width="16" height="16" patternUnits="userSpaceOnUse">
    <path d="M0 0h8v16h8V8H0Z" fill="#fff" opacity="0.7" />
  </pattern>
</svg>`;

/** A small picture, with words for all that its outline cannot say. */
export function thumbnail(object: GameObject, count?: number): TemplateResult {
  const entries = Object.entries(object);
  const values = entries.map(([feature, value]) => `${feature} ${value}`).join(", ");
  const label = count === undefined ? values : `${count} of ${values}`;
  const [first, ...rest] = entries
    .filter(([feature, value]) => !isDrawn(feature, value))
    .map(([feature, value]) => (feature === "color" ? value : `${feature}: ${value}`));
  return html`<span class="thumbnail" role="img" aria-label=${label} title=${label}>
    <svg viewBox="-50 -80 100 82">${drawObject(object)}</svg>
    <span><b>${count}</b> ${first}</span>
    ${rest.map((words) => html`<span>${words}</span>`)}
  </span>`;
}

export const objectStyles = css`
  .patterns {
    position: absolute;
    width: 0;
    height: 0;
  }
  .edge {
    fill: none;
    stroke: light-dark(#1d1f2488, #ffffff66);
    vector-effect: non-scaling-stroke;
  }
  .fur {
    fill: none;
    stroke-width: 12;
    stroke-dasharray: 1.4 2.6;
  }
  .pole {
    fill: var(--ink);
    stroke: var(--surface);
  }
  .thumbnail {
    display: grid;
    justify-items: center;
    color: var(--muted);
    font-size: 0.75rem;
    line-height: 1.3;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .thumbnail b {
    color: var(--ink);
  }
  .thumbnail svg {
    width: 100%;
    max-width: 4.5rem;
  }
`;
