import { html, type TemplateResult } from "lit";
import { checkbox, numberField } from "../../forms/index.js";
import { counted, moneyFormat } from "../../forms/results/index.js";
import type { Analysed } from "./analysis.js";
import { firstOf } from "./listing.js";
import { set } from "./state/changes.js";
import type { Workspace } from "./workspace.js";

const RULES = [
  ["bottomQuartile", "The bottom quartile of each arm, as in the paper"],
  ["sameAnswer", "Always made the same choice"],
  ["secondTry", "Needed a second try at the check"],
  ["repeated", "Played more than once"],
] as const;

export function exclusions(workspace: Workspace, { open, results }: Analysed): TemplateResult {
  const { settings } = open.store.state;
  const money = moneyFormat(results.money);
  const removed = results.participants.filter(({ excluded }) => excluded !== null);
  return html`<details class="exclusions listing">
    <summary>
      <b>Exclusions:</b>
      ${removed.length ? `${counted(removed.length, "finisher")} removed` : "nobody is removed"}
    </summary>
    <div class="rules">
      ${RULES.map(([rule, label]) => checkbox(label, settings[rule] ?? false, (isOn) => workspace.change(set({ [rule]: isOn }))))}
      ${numberField("Median answer faster than (ms)", settings.fasterThanMs, (fasterThanMs) => workspace.change(set({ fasterThanMs })), "off")}
    </div>
    <p class="small">
      Decide on these before you look at the results. They never change who is paid.
    </p>
    <div class="removed">
      ${firstOf(removed, ({ id, arm, excluded, measures }) => html`<code>${id}</code> <span>${arm}, ${money(measures.score ?? 0)}. ${excluded}.</span>`)}
    </div>
  </details>`;
}
