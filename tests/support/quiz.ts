/** The model's answer to a round's question, looked up in the study by the values on show. */
export function keyFor({ cases, quiz }, view) {
  const values = cases.columns.map((name) => view.object[name]).join();
  const row = cases.rows.findIndex((each) => each.values.join() === values);
  const flips = quiz.counterfactual.some((edit) => edit.row === row && edit.flips);
  return cases.rows[row].advice[0] !== flips ? "positive" : "negative";
}

/** A scripted person, who is right in the first `right[task][0]` questions of PRE and `[1]` of POST. */
export const scripted = (study, right) => (view) => {
  const { task, isPost, item } = view.quiz;
  if (task === "example") return "next";
  const isPositive = (keyFor(study, view) === "positive") === item <= right[task][Number(isPost)];
  return isPositive ? "positive" : "negative";
};

/** Answers by keyboard until the questions end, or the view for which `until` holds is on screen. */
export async function answerQuiz(page, choose, until = undefined) {
  await page.locator("study-quiz h2:focus").waitFor();
  for (;;) {
    const view = await page.evaluate("document.querySelector('study-quiz')?.run.view()");
    if (!view || view.done) return;
    if (view.quiz.item === 1) await page.keyboard.press("Enter");
    if (until?.(view)) return;
    await page.keyboard.press({ next: "Enter", positive: "1", negative: "2" }[choose(view)]);
  }
}

const row = (values, truth, advice) => ({ values, truth, advice: [advice] });

/** A German quiz of 14 rounds, with an arm of bars and an arm of rules. */
export const SMALL_QUIZ = {
  language: "de",
  currency: "EUR",
  cases: {
    positive: "Zahlt zurück",
    negative: "Zahlt nicht zurück",
    columns: ["Alter", "Beruf"],
    models: ["m"],
    rows: [
      row(["31", "Bäckerin"], true, true),
      row(["42", ""], true, false),
      row(["53", "Pfleger"], false, true),
      row(["64", "Lehrerin"], false, false),
      row(["25", "Maurer"], true, true),
      row(["36", "Ärztin"], false, false),
      row(["47", "Koch"], false, false),
    ],
  },
  quiz: {
    cents: 5,
    hiddenColumns: 1,
    examples: [0, 1, 2],
    forward: [3, 4],
    counterfactual: [
      { row: 5, values: ["63", "Ärztin"], flips: true },
      { row: 6, values: ["47", "Köchin"], flips: false },
    ],
  },
  arms: [
    { name: "bars", shown: { reasons: ["Alter", "Beruf"], weights: [100, -40, 5, 0] } },
    { name: "rules", shown: { reasons: ["Alter > 30"], precision: 0.9, hiddenConditions: 2 } },
  ].map(({ name, shown }) => ({
    name,
    explanations: [0, 1, 2, 5, 6].map((row) => ({ row, ...shown })),
  })),
};
