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
