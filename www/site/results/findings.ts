import type { ArmResults, Estimate, Measure, Participant, Results } from "consonance";
import { html, nothing, type TemplateResult } from "lit";
import type { Row } from "./figures/intervals.js";
import { FEWEST_FOR_INTERVAL } from "./shown.js";
import { comparedRounds, type Format, FORMATS, percent } from "./words.js";

interface Panel {
  name: string;
  title: string;
  note: string;
  rows: Row[];
  format: Format;
}

const GRADES = { correct: "Correct", partial: "Partial", unsure: "Unsure", wrong: "Wrong" };

function valuesOf(
  { participants }: Results,
  measure: Measure,
  belongs: (person: Participant) => boolean,
): number[] {
  return participants
    .filter((person) => belongs(person) && person.ending === "finished" && person.excluded === null)
    .map(({ measures }) => measures[measure])
    .filter((value) => typeof value === "number");
}

const byArm = ({ arms }: Results, estimate: (arm: ArmResults) => Estimate): Row[] =>
  arms.map((arm) => ({ name: arm.name, estimate: estimate(arm) }));

export const byMeasure = (results: Results, measure: Measure): Pick<Panel, "rows" | "format"> => ({
  rows: results.arms.map(({ name, measures }) => ({
    name,
    estimate: measures[measure],
    values: valuesOf(results, measure, ({ arm }) => arm === name),
  })),
  format: FORMATS[measure],
});

export const panel = (
  { kind }: Results,
  { name, title, note, rows, format }: Panel,
): TemplateResult =>
  html`<figure>
    <figcaption>
      <h3>${title}</h3>
      <p class="small">${note}</p>
    </figcaption>
    <results-intervals
      .fileName=${name}
      .estimates=${rows}
      .format=${format}
      .simulated=${kind === "simulated"}
    ></results-intervals>
  </figure>`;

export function findings(results: Results, study: string): TemplateResult {
  const { arms, grades, kind } = results;
  const simulated = kind === "simulated";
  const after = comparedRounds(results);
  const ofMeasure = (measure: Measure): Pick<Panel, "rows" | "format"> =>
    byMeasure(results, measure);
  const section = (title: string, panels: Panel[]): TemplateResult =>
    html`<section>
      <h2>${title}</h2>
      <div class="panels">${panels.map((each) => panel(results, each))}</div>
    </section>`;

  const byGrade = (measure: "score" | "normalisedScore"): Pick<Panel, "rows" | "format"> => ({
    rows: grades.map((each) => ({
      name: GRADES[each.grade],
      estimate: each[measure],
      values: valuesOf(results, measure, ({ grade }) => grade === each.grade),
    })),
    format: FORMATS[measure],
  });
  const hasUpdate = arms.some(({ updateRounds }) => updateRounds.length > 0);

  return html`
    <section>
      <h2>The team’s score, round by round</h2>
      <p class="small">
        The paper’s Figure 4. Every band and bar on this page is a 95% interval, and every small dot
        is one finisher. A group of fewer than ${FEWEST_FOR_INTERVAL} has too few people for an
        interval.
      </p>
      <results-scores .study=${study} .arms=${arms} .simulated=${simulated}></results-scores>
    </section>
    ${section("How well each arm did", [
      {
        name: "score",
        title: "Final score",
        note: "With arms that differ in their features, this is the paper’s Figure 3a.",
        ...ofMeasure("score"),
      },
      {
        name: "normalised-score",
        title: `Share of the optimal score${after}`,
        note: "With arms that differ in stochasticity, this is Figure 3b.",
        ...ofMeasure("normalisedScore"),
      },
      {
        name: "over-reliance",
        title: "Over-reliance",
        note: `The share of Marvin’s errors${after} that people accepted.`,
        ...ofMeasure("overReliance"),
      },
      {
        name: "under-reliance",
        title: "Under-reliance",
        note: `The share of his right answers${after} that they computed.`,
        ...ofMeasure("underReliance"),
      },
    ])}
    ${
      hasUpdate
        ? section("What the update cost", [
            {
              name: "dip",
              title: "The dip",
              note: "Extra cents a round lost to the optimal policy: the 15 rounds after, against the 15 before.",
              ...ofMeasure("dip"),
            },
            {
              name: "recovery",
              title: "Rounds to recover",
              note: "Until ten rounds in a row are, on average, about as near to optimal as before.",
              rows: byArm(results, (arm) => arm.roundsToRecover),
              format: String,
            },
          ])
        : nothing
    }
    ${
      grades.some(({ score }) => score.count > 0)
        ? section("Whether knowing Marvin paid", [
            {
              name: "score-by-rule",
              title: "Final score, by reported rule",
              note: "The paper’s Figure 3c, over all arms. A rule is graded by the objects that it covers.",
              ...byGrade("score"),
            },
            {
              name: "normalised-score-by-rule",
              title: `Share of the optimal score${after}`,
              note: "This allows for arms in which there is less to win.",
              ...byGrade("normalisedScore"),
            },
          ])
        : nothing
    }
    ${dropoutSection(results, hasUpdate)}
  `;
}

export function dropoutSection(results: Results, hasUpdate = false): TemplateResult {
  return html`<section>
    <h2>Who left</h2>
    <div class="panels">
      ${panel(results, { name: "dropout", title: "Dropout", note: "Those who quit or vanished are in no other figure.", rows: byArm(results, ({ dropout }) => dropout.rate), format: percent })}
      ${leavers(results.arms, hasUpdate)}
    </div>
  </section>`;
}

function leavers(arms: ArmResults[], hasUpdate: boolean): TemplateResult {
  const columns = Object.entries({
    started: "Started",
    quit: "Quit",
    vanished: "Vanished",
    ...(hasUpdate && { afterUpdate: "After update" }),
  }) as [Exclude<keyof ArmResults["dropout"], "rate">, string][];
  return html`<figure>
    <figcaption>
      <h3>How they left</h3>
      <p class="small">Someone who vanished is known only up to their last checkpoint.</p>
    </figcaption>
    <div class="scrolls" tabindex="0" role="group" aria-label="How they left">
      <table>
        <thead>
          <tr>
            <td></td>
            ${columns.map(([, name]) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${arms.map(
            ({ name, dropout }) =>
              html`<tr>
                <th scope="row">${name}</th>
                ${columns.map(([key]) => html`<td>${dropout[key]}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
  </figure>`;
}
