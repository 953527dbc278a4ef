import type { ArmFile, Feature, PhaseFile, Study } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { armMap } from "../figures/arm-map.js";
import type { Form } from "../../../forms/form.js";
import { idOf, withValue } from "../../../forms/paths.js";
import type { Preview } from "../preview.js";
import type { Survey } from "../../shell/survey.js";
import { casesSection } from "./cases.js";
import { phaseList } from "./phases.js";

export function gameStep(
  form: Form,
  survey: Survey | undefined,
  isPossible: boolean,
  preview: Preview,
): TemplateResult {
  const { cases } = form.study;
  return html` ${survey ? armMap(survey, isPossible) : nothing}
    ${cases ? casesSection(form, cases) : rounds(form, survey, preview)}
    <div class="folds">${cases ? nothing : features(form)} ${display(form)}</div>`;
}

function rounds(form: Form, survey: Survey | undefined, preview: Preview): TemplateResult {
  const { phases, arms } = form.study;
  const arm = ({ name }: ArmFile, at: number): TemplateResult => {
    const path = `arms[${at}]`;
    return html`<div
      id=${idOf(path)}
      class="card"
      role="group"
      aria-label="Arm ${at + 1}"
      @focusin=${() => (preview.arm = at)}
    >
      <div class="card-head">
        ${form.text(`${path}.name`, "Arm’s name", { hideLabel: true, placeholder: "Arm’s name" })}
        ${form.remove("arms", at, `arm ${name}`)}
      </div>
      ${phaseList(form, `${path}.phases`, phases, survey?.arms[at]?.phases)}
    </div>`;
  };
  return html`
    <h3>${phases.length ? "Everyone starts with" : "No shared start"}</h3>
    <div class="card" role="group" aria-label="Shared phases">
      ${phaseList(form, "phases", [], survey?.arms[0]?.phases)}
    </div>
    <h3>${phases.length ? "Then each goes on to one arm" : "Each participant plays one arm"}</h3>
    <p class="hint">An empty box keeps the grey value, which carries over from the phase before.</p>
    <div id=${idOf("arms")} class="cards">
      ${form.faultsAt("arms")} ${arms.map(arm)}
      ${form.add("arms", "Add an arm", { name: freeName(arms), phases: [{}] })}
    </div>
  `;
}

function freeName(arms: ArmFile[], number = arms.length + 1): string {
  const name = `arm ${number}`;
  return arms.some((arm) => arm.name === name) ? freeName(arms, number + 1) : name;
}

/** The study before a feature's name was touched, which may pass through another's on the way. */
let beforeRenaming: Study | undefined;

/** Phases list the features that they show by name, so they have to follow a change of name. */
function renameVisible(edited: Study, study: Study, feature: number, names: string[]): Study {
  const old = study.features[feature]?.name ?? "";
  const follow = (path: string, phases: PhaseFile[] = []): void =>
    phases.forEach(({ visible }, at) => {
      if (!visible?.includes(old)) return;
      edited = withValue(
        edited,
        `${path}[${at}].visible`,
        visible.toSpliced(visible.indexOf(old), 1, ...names),
      );
    });
  follow("phases", study.phases);
  study.arms.forEach(({ phases }, at) => follow(`arms[${at}].phases`, phases));
  return edited;
}

function features(form: Form): TemplateResult {
  const { draft, study } = form;
  const row = ({ name, values }: Feature, at: number): TemplateResult => {
    const path = `features[${at}]`;
    const rename = (text: string): void => {
      draft.edit(
        renameVisible(withValue(study, `${path}.name`, text), beforeRenaming ?? study, at, [text]),
        path,
      );
    };
    const split = (text: string): void => {
      const typed = text.split(",").map((value) => value.trim());
      form.type(`${path}.values`, typed.filter(Boolean));
    };
    return html`<div
      id=${idOf(path)}
      class="feature"
      @focusin=${() => (beforeRenaming = draft.study)}
    >
      ${form.text(`${path}.name`, `Feature ${at + 1}`, { hideLabel: true, placeholder: "Name", store: rename })}
      ${form.text(`${path}.values`, `Values of feature ${at + 1}`, {
        hideLabel: true,
        placeholder: "Values, with commas between",
        text: values.join(", "),
        store: split,
      })}
      ${form.remove("features", at, `feature ${name}`, { mend: (edited) => renameVisible(edited, study, at, []) })}
    </div>`;
  };
  return form.more(
    html`Features <span>${study.features.map(({ name }) => name).join(", ")}</span>`,
    ["features"],
    html`<div id=${idOf("features")} class="cards">
      <p class="hint">
        All are listed as text. These are also drawn: color, shape (square, circle, rectangle), size
        (small, large), texture (solid, checkered), fur and horizontalPole (present).
      </p>
      ${study.features.map(row)} ${form.faultsAt("features")}
      ${form.add("features", "Add a feature", { name: "", values: [] })}
    </div>`,
  );
}

function display(form: Form): TemplateResult {
  const objectMix = form.menu("objectMix", "Object mix", [
    ["shared", "Shared by all arms"],
    ["per-arm", "Per arm"],
    ["per-phase", "Per phase"],
  ]);
  return form.more(
    html`Display and scoring <span>feedback, bonus, order, seed</span>`,
    ["seed", "feedbackMs", "objectMix"],
    html`
      ${form.check("showAdvice", "Show Marvin’s answer before the choice")}
      ${form.check("showHistory", "Keep past rounds on screen, sorted by whether he was right")}
      <div class="entries pairs">
        ${form.number("feedbackMs", "Feedback time in milliseconds")}
        ${form.menu("bonus", "The bonus is kept from going below zero", [
          ["floor-total", "At the end"],
          ["floor-each-round", "After each round"],
        ])}
        ${form.menu("order", "The order of rounds", [
          ["per-participant", "Differs between participants"],
          ["shared", "Has the same errors for all"],
        ])}
        ${form.study.cases ? nothing : objectMix} ${form.number("seed", "Seed")}
      </div>
    `,
  );
}
