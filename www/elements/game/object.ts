import { css, html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import type { GameContext } from "./context.js";
import { appearanceOf, COLORS, type GameObject, type Picture } from "./drawing.js";
import { labelsOf, objectWords } from "./words.js";

const NO_COLOR = "#b4b7be";
const RADII = new Map([
  ["small", 17],
  ["large", 33],
]);
const DEFAULT_RADIUS = 26;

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
export function drawObject(picture: Picture): SVGTemplateResult {
  const [path, halfHeight] = outline(
    picture.shape,
    RADII.get(picture.size ?? "") ?? DEFAULT_RADIUS,
  );
  const paint = COLORS.get(picture.color ?? "") ?? picture.color ?? NO_COLOR;
  const isFurry = picture.fur === "present";
  return svg`<g transform="translate(0 ${-halfHeight - (isFurry ? 6 : 1)})">
    ${isFurry ? svg`<path class="fur" d=${path} stroke=${paint} />` : nothing}
    <path d=${path} fill=${paint} />
    ${picture.texture === "checkered" ? svg`<path d=${path} fill="url(#checks)" />` : nothing}
    <path class="edge" d=${path} />
    ${
      picture.horizontalPole === "present"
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
export function thumbnail(
  context: GameContext,
  object: GameObject,
  count?: number,
): TemplateResult {
  const { study, words } = context;
  const { picture, aspects } = appearanceOf(study.features, object);
  const names = study.features
    .map(({ name }) => name)
    .filter((name) => Object.hasOwn(object, name));
  const features = objectWords(context, names, object);
  const label = count === undefined ? features : words.text("spoken.objects", { count, features });
  // A colour is also named, for those who cannot see it.
  const [first, ...rest] = names.flatMap((name) => {
    const labels = labelsOf(context, name, object[name]);
    if (aspects.get(name) === "color") return [labels.value];
    return aspects.has(name) ? [] : [words.text("history.caption", labels)];
  });
  return html`<span
    class="thumbnail ${picture ? "" : "described"}"
    role="img"
    aria-label=${label}
    title=${label}
  >
    ${picture ? html`<svg viewBox="-50 -80 100 82">${drawObject(picture)}</svg>` : nothing}
    <span><b>${count === undefined ? nothing : words.number(count)}</b> ${first}</span>
    ${rest.map((caption) => html`<span>${caption}</span>`)}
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
  .thumbnail.described {
    align-content: center;
    height: 100%;
    padding: 0.3rem;
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
    color: var(--ink);
  }
  .thumbnail.described:only-child b {
    display: block;
  }
  .thumbnail b {
    color: var(--ink);
  }
  .thumbnail svg {
    width: 100%;
    max-width: 4.5rem;
  }
`;
