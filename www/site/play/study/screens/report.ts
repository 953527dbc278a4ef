import type { Feature, Literal } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { menu, valueOf } from "../../../../forms/index.js";
import type { Visit } from "../visit.js";
import { type Screen, secondary } from "./parts.js";

/** As many as a boundary may have. */
const MAX_CLAUSES = 8;
const MAX_TEXT_LENGTH = 2000;

/** The features of the last round. Real cases have no rule to find, and so none. */
function visibleFeatures({ progress: { study, record } }: Visit): Feature[] {
  const object = record?.rounds.at(-1)?.object ?? {};
  return study.cases ? [] : study.features.filter(({ name }) => Object.hasOwn(object, name));
}

function ruleWords(rule: Literal[][]): string {
  const clauses = rule
    .filter((clause) => clause.length > 0)
    .map((clause) => clause.map(({ feature, value }) => `${feature} is ${value}`).join(" and "));
  return clauses.length > 0 ? `Marvin is wrong when ${clauses.join(", or when ")}.` : "";
}

function builder(visit: Visit, features: Feature[]): TemplateResult {
  const { rule, unsure } = visit.progress.draft;

  // The button that was pressed may go, so the focus moves to the last clause.
  const resize = (changed: Literal[][]): void => {
    visit.editReport({ rule: changed });
    setTimeout(() =>
      [...document.querySelectorAll(".clause")].at(-1)?.querySelector("select")?.focus(),
    );
  };
  const clauseFields = (clause: Literal[], at: number): TemplateResult => {
    const chosen = (name: string): string | undefined =>
      clause.find(({ feature }) => feature === name)?.value;
    const choose = (changed: string, to: string | undefined): void => {
      const literals = features.flatMap(({ name }) => {
        const value = name === changed ? to : chosen(name);
        return value === undefined ? [] : [{ feature: name, value }];
      });
      visit.editReport({ rule: rule.with(at, literals) });
    };
    const field = ({ name, values }: Feature): TemplateResult =>
      menu<string | undefined>(
        name,
        [[undefined, "any"], ...values.map((value) => [value, value] as const)],
        chosen(name),
        (value) => choose(name, value),
      );
    return html`<fieldset class="clause card">
      <legend>${at === 0 ? "Marvin is wrong when…" : "Or when…"}</legend>
      <div class="menus">${features.map(field)}</div>
      ${rule.length > 1 ? secondary("Remove", () => resize(rule.toSpliced(at, 1))) : nothing}
    </fieldset>`;
  };
  return html`<fieldset class="builder" aria-label="Your rule" ?disabled=${unsure}>
    ${rule.map(clauseFields)}
    ${
      rule.length < MAX_CLAUSES
        ? secondary("+ Add another kind of object", () => resize([...rule, []]))
        : nothing
    }
    <p class="rule-words" aria-live="polite">${unsure ? "" : ruleWords(rule)}</p>
  </fieldset>`;
}

export function report(visit: Visit): Screen {
  const features = visibleFeatures(visit);
  const hasBuilder = features.length > 0;
  const { rule, unsure, text } = visit.progress.draft;
  const isAnswered = unsure || rule.flat().length > 0 || text.trim() !== "";
  const demandAnswer = (box?: Element): void =>
    (box as HTMLInputElement | undefined)?.setCustomValidity(
      isAnswered ? "" : "Give an answer, or say that you are not sure.",
    );
  const submit = (event: Event): void => {
    event.preventDefault();
    void visit.submitReport();
  };
  return {
    name: "report",
    title: "When does Marvin make mistakes?",
    body: html`<p class="lede">
        That was the last round. Go by your most recent rounds.
        ${hasBuilder ? "Choose what matters, and leave the rest as “any”." : nothing} Your answer
        does not change your score.
      </p>
      <form @submit=${submit}>
        ${hasBuilder ? builder(visit, features) : nothing}
        <label class="option">
          <input
            type="checkbox"
            ${ref(demandAnswer)}
            .checked=${live(unsure)}
            @change=${() => visit.editReport({ unsure: !unsure })}
          />
          <span>I am not sure</span>
        </label>
        <label class="field words">
          <span>In your own words${hasBuilder ? " (optional)" : nothing}</span>
          <textarea
            rows="3"
            maxlength=${MAX_TEXT_LENGTH}
            .value=${live(text)}
            @input=${(event: Event) => visit.editReport({ text: valueOf(event) })}
          ></textarea>
        </label>
        <p class="actions"><button class="primary">Send my answer</button></p>
      </form>`,
  };
}
