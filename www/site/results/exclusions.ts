import type { Exclusions, Results } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { numberField } from "../../forms/index.js";
import type { ResultsPage } from "./page.js";
import { counted, money, MOST_LISTED } from "./words.js";

export function exclusions(page: ResultsPage, { participants }: Results): TemplateResult {
  const { exclude } = page.choices;
  const set = (changes: Exclusions): void => page.choose({ exclude: { ...exclude, ...changes } });
  const tick = (
    rule: "bottomQuartile" | "sameAnswer" | "secondTry",
    label: string,
  ): TemplateResult =>
    html`<label class="tick">
      <input
        type="checkbox"
        .checked=${live(exclude[rule] ?? false)}
        @change=${() => set({ [rule]: !exclude[rule] })}
      />${label}
    </label>`;
  const removed = participants.filter(({ excluded }) => excluded !== null);

  return html`<details class="exclusions listing">
    <summary>
      <b>Exclusions:</b>
      ${removed.length ? `${counted(removed.length, "finisher")} removed` : "nobody is removed"}
    </summary>
    <div class="rules">
      ${tick("bottomQuartile", "The bottom quartile of each arm, as in the paper")}
      ${tick("sameAnswer", "Always made the same choice")}
      ${tick("secondTry", "Needed a second try at the check")}
      ${numberField("Median answer faster than (ms)", exclude.fasterThanMs, (fasterThanMs) => set({ fasterThanMs }), "off")}
    </div>
    <p class="small">
      Decide on these before you look at the results. They never change who is paid.
    </p>
    ${
      removed.length
        ? html`<ul class="removed">
            ${removed.slice(0, MOST_LISTED).map(
              ({ id, arm, excluded, measures }) =>
                html`<li>
                  <code>${id}</code>
                  <span>${arm}, ${money(measures.score ?? 0)}. ${excluded}.</span>
                </li>`,
            )}
            ${removed.length > MOST_LISTED ? html`<li>The participants’ CSV below lists the rest.</li>` : nothing}
          </ul>`
        : nothing
    }
  </details>`;
}
