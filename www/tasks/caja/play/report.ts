import type { Feature, Literal } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { labelsOf, ruleWords } from "../../../elements/game/words.js";
import { answerForm } from "../../../forms/answer-form.js";
import { menu, valueOf } from "../../../forms/fields.js";
import type { PlayContext, Reporting } from "../../play.js";
import type english from "../messages/en.js";

type Context = PlayContext<typeof english>;

/** The features of the last round. Real cases have no rule to find, and so none. */
function visibleFeatures({ study }: Context, { record }: Reporting): Feature[] {
  const object = record.rounds.at(-1)?.object ?? {};
  return study.cases ? [] : study.features.filter(({ name }) => Object.hasOwn(object, name));
}

const filled = (rule: Literal[][]): Literal[][] => rule.filter((clause) => clause.length > 0);

function builder(
  context: Context,
  { draft, onEdit }: Reporting,
  features: Feature[],
): TemplateResult {
  const { words, limits } = context;
  const { rule = [[]], unsure = false } = draft;

  // The button that was pressed may go, so the focus moves to the last clause.
  const resizer = (label: string, changed: Literal[][]): TemplateResult => {
    const resize = (): void => {
      onEdit({ rule: changed });
      setTimeout(() =>
        [...document.querySelectorAll(".clause")].at(-1)?.querySelector("select")?.focus(),
      );
    };
    return html`<button type="button" @click=${resize}>${label}</button>`;
  };
  const clauseFields = (clause: Literal[], at: number): TemplateResult => {
    const chosen = (name: string): string | undefined =>
      clause.find(({ feature }) => feature === name)?.value;
    const choose = (changed: string, to: string | undefined): void => {
      const literals = features.flatMap(({ name }) => {
        const value = name === changed ? to : chosen(name);
        return value === undefined ? [] : [{ feature: name, value }];
      });
      onEdit({ rule: rule.with(at, literals) });
    };
    const field = ({ name, values }: Feature): TemplateResult =>
      menu<string | undefined>(
        labelsOf(context, name).feature,
        [
          [undefined, words.text("report.any")],
          ...values.map((value) => [value, labelsOf(context, name, value).value] as const),
        ],
        chosen(name),
        (value) => choose(name, value),
      );
    return html`<fieldset class="clause card">
      <legend>${words.text(at === 0 ? "report.first" : "report.further")}</legend>
      <div class="menus">${features.map(field)}</div>
      ${rule.length > 1 ? resizer(words.text("report.remove"), rule.toSpliced(at, 1)) : nothing}
    </fieldset>`;
  };
  const sentence =
    unsure || filled(rule).length === 0
      ? nothing
      : words.text("report.sentence", { rule: ruleWords(context, filled(rule)) });
  return html`<fieldset class="builder" aria-label=${words.text("report.rule")} ?disabled=${unsure}>
    ${rule.map(clauseFields)}
    ${rule.length < limits.clauses ? resizer(words.text("report.add"), [...rule, []]) : nothing}
    <p class="rule-words" aria-live="polite">${sentence}</p>
  </fieldset>`;
}

/** Asks when Marvin errs. */
export function report(
  context: Context,
  reporting: Reporting,
): { title: string; body: TemplateResult } {
  const { words, limits } = context;
  const { draft, onEdit, onSubmit } = reporting;
  const { rule = [], unsure = false, text = "" } = draft;
  const features = visibleFeatures(context, reporting);
  const hasBuilder = features.length > 0;
  const isAnswered = unsure || filled(rule).length > 0 || text.trim() !== "";
  const fields = html`${hasBuilder ? builder(context, reporting, features) : nothing}
    <label class="option">
      <input
        type="checkbox"
        .checked=${live(unsure)}
        @change=${() => onEdit({ unsure: !unsure })}
      />
      <span>${words.text("report.unsure")}</span>
    </label>
    <label class="field words">
      <span>${words.text(hasBuilder ? "report.ownWordsOptional" : "report.ownWords")}</span>
      <textarea
        rows="3"
        maxlength=${limits.reportChars}
        .value=${live(text)}
        @input=${(event: Event) => onEdit({ text: valueOf(event) })}
      ></textarea>
    </label>`;
  const form = answerForm({
    fields,
    submitLabel: words.text("report.send"),
    onSubmit() {
      if (!isAnswered) return words.text("report.unanswered");
      onSubmit({
        rule: unsure ? [] : filled(rule),
        unsure,
        // Half of an emoji would make the whole record unreadable.
        text: text.trim().replace(/\p{Surrogate}/gu, "\uFFFD"),
      });
      return undefined;
    },
  });
  return {
    title: words.text("report.title"),
    body: html`<p class="lede">
        ${words.text("report.text")}
        ${hasBuilder ? words.text("report.choose", { any: words.text("report.any") }) : nothing}
      </p>
      ${form}`,
  };
}
