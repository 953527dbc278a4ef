import type { Feature, Study } from "consonance";
import { appearanceOf, drawingOf, DRAWINGS } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import type { Form } from "../../../forms/form.js";
import { menu } from "../../../forms/index.js";
import { idOf } from "../../../forms/paths.js";
import {
  currentDrawing,
  type Drawing,
  isPictured,
  pictureAdvice,
  withDrawing,
} from "./drawings.js";
import { distinctName, renameFeature, withValues, withVisible } from "./feature-edits.js";

const DRAWN_AS: Record<Drawing["as"], string> = {
  color: "Colour",
  shape: "Shape",
  size: "Size",
  texture: "Texture",
  fur: "Fur",
  horizontalPole: "A pole",
};

/** For a feature whose values are being typed, what it was when the typing began. */
const beforeTyping = new WeakMap<Feature, Feature>();

export function featureList(form: Form): TemplateResult {
  const { features } = form.study;
  const names = features.map(({ name }) => name);
  return form.more(
    html`Features <span>${names.join(", ")}</span>`,
    ["features"],
    html`<div id=${idOf("features")} class="cards">
      <p class="hint">
        Participants read each name and value. The built-in English ones, such as color and red, are
        shown in the study’s language.
      </p>
      ${features.map((feature, at) => featureCard(form, feature, at))} ${form.faultsAt("features")}
      ${form.add("features", "Add a feature", { name: distinctName("", names), values: [] })}
    </div>`,
  );
}

function featureCard(form: Form, feature: Feature, at: number): TemplateResult {
  const { name, values } = feature;
  const path = `features[${at}]`;
  const rename = (text: string): void =>
    form.draft.edit(renameFeature(form.study, at, text), `${path}.name`);
  const split = (text: string): void => {
    const typed = text.split(",").map((value) => value.trim());
    const before = beforeTyping.get(feature) ?? feature;
    const study = withValues(form.study, at, typed.filter(Boolean), before);
    beforeTyping.set(study.features[at] as Feature, before);
    form.draft.edit(study, `${path}.values`);
  };
  // A box that was only emptied still has its pictures to hand on.
  const endTyping = (): void => {
    if (values.length > 0) beforeTyping.delete(feature);
  };
  const mend = (study: Study): Study =>
    withVisible(study, (other) => (other === name ? [] : [other]));
  return html`<div id=${idOf(path)} class="card" role="group" aria-label="Feature ${at + 1}">
    <div class="feature" @focusout=${endTyping}>
      ${form.text(`${path}.name`, `Name of feature ${at + 1}`, { hideLabel: true, placeholder: "Name", text: name.trim(), store: rename })}
      ${form.text(`${path}.values`, `Values of feature ${at + 1}`, {
        hideLabel: true,
        placeholder: "Values, with commas between",
        text: values.join(", "),
        store: split,
      })}
      ${form.remove("features", at, `feature ${name}`, { mend })}
    </div>
    ${drawingFields(form, feature, path)}
  </div>`;
}

/** Each value's own picture if it has one, and otherwise the next that is free. */
function firstDrawing(as: Drawing["as"], values: string[]): Drawing {
  const free = DRAWINGS[as].filter((picture) => !values.includes(picture));
  return {
    as,
    values: values.map((value) => (isPictured(as, value) ? value : (free.shift() ?? ""))),
  };
}

function drawingFields(form: Form, feature: Feature, path: string): TemplateResult {
  const drawing = currentDrawing(feature);
  const draw = (chosen?: Drawing): void => form.set(path, withDrawing(feature, chosen));
  // Its English name would draw it all the same.
  const textOnly = drawingOf({ ...feature, draw: undefined })
    ? []
    : [[undefined, "Text only"] as const];
  const kinds = [...textOnly, ...(Object.entries(DRAWN_AS) as [Drawing["as"], string][])];
  const pictureMenus = ({ as, values }: Drawing): TemplateResult[] =>
    feature.values.map((value, at) => {
      const chosen = values[at] ?? "";
      const other = [chosen, isPictured(as, chosen) ? chosen : "No picture"] as const;
      const listed = DRAWINGS[as].map((picture) => [picture, picture] as const);
      const options = DRAWINGS[as].includes(chosen) ? listed : [other, ...listed];
      const choose = (picture: string): void =>
        draw({
          as,
          values: feature.values.map((_, each) => (each === at ? picture : (values[each] ?? ""))),
        });
      return menu(`“${value}” looks`, options, chosen, choose);
    });
  return html`<div id=${idOf(`${path}.draw`)} class="entries">
      ${menu<Drawing["as"] | undefined>("Drawn as", kinds, drawing?.as, (as) => draw(as && firstDrawing(as, feature.values)))}
      ${drawing ? pictureMenus(drawing) : nothing}
    </div>
    ${drawingNote(form, feature, path)}`;
}

/** One message at a time. The engine reports only the first feature that lacks a picture. */
function drawingNote(form: Form, feature: Feature, path: string): TemplateResult | typeof nothing {
  const advice = pictureAdvice(feature);
  if (advice && feature.draw) return html`<p class="fault impossible">${advice}</p>`;
  if (form.hasFaultIn(`${path}.draw`)) return form.faultsAt(`${path}.draw`);
  if (advice) return html`<p class="fault unfilled">Partly shown as text: ${advice}.</p>`;
  const { features } = form.study;
  const drawing = currentDrawing(feature);
  const example = Object.fromEntries(features.map(({ name, values }) => [name, values[0] ?? ""]));
  const { picture, aspects } = appearanceOf(features, example);
  if (aspects.has(feature.name)) return nothing;
  const reason = picture
    ? "another feature is drawn in this way"
    : "a picture needs a colour, a shape or every feature drawn";
  return html`<p class="hint">Shown as text only${drawing ? `, since ${reason}` : ""}.</p>`;
}
