import { readStudy } from "consonance";

/** The study's screen of that name, or any of several. */
export const screen = (page, ...names) =>
  page.locator(names.map((name) => `[data-screen="${name}"]`).join());
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

const ENDS = ["complete", "stopped", "withdrawn", "hand-in", "fallback"];

/** Presses a screen's main button, in any language. */
export const proceed = (page, name) => screen(page, name).locator("button.primary").first().click();

export async function answerCheck(page, answers) {
  for (const [at, answer] of answers.entries()) {
    await page.locator(".question").nth(at).getByRole("radio").nth(answer).check();
  }
  await proceed(page, "check");
}

/** From the consent form to the first round. */
export async function enterGame(page, { questions = [] }) {
  await proceed(page, "consent");
  await proceed(page, "instructions");
  if (questions.length === 0) return;
  await answerCheck(
    page,
    questions.map(({ answer }) => answer),
  );
}

/** Waits for a round that can be answered, and gives it; `null` once the game is over. */
export async function nextRound(page) {
  const found = await page.waitForFunction(() => {
    const name = document.querySelector("[data-screen]")?.getAttribute("data-screen");
    if (name && !["check", "instructions", "assigning", "game"].includes(name)) return "over";
    const game = document.querySelector("consonance-game");
    // An announcement.
    game?.shadowRoot?.querySelector(".status button")?.click();
    return game?.shadowRoot?.querySelector(".prompt") && game.run.view();
  });
  const view = await found.jsonValue();
  return view === "over" ? null : view;
}

/** Plays by keyboard until the game ends, or `rounds` more are played. Gives the actions. */
export async function playRounds(page, { choose = () => "accept", rounds = Infinity } = {}) {
  const actions = [];
  while (actions.length < rounds) {
    const view = await nextRound(page);
    if (!view) break;
    actions.push(await choose(view));
    await page.keyboard.press(actions.at(-1) === "accept" ? "a" : "c");
  }
  return actions;
}

export async function fillReport(page, { rule = [], unsure = false, text = "" }) {
  for (const [at, clause] of rule.entries()) {
    if (at > 0) await page.locator(".builder > button").click();
    for (const { feature, value } of clause) {
      const fields = page.locator(".clause").nth(at);
      const menu = fields.getByRole("combobox", { name: feature, exact: true });
      await menu.selectOption({ label: value });
    }
  }
  if (unsure) await page.getByRole("checkbox").check();
  await page.getByRole("textbox").fill(text);
}

/** From the debrief, if there is one, to the last screen. Gives its name, code and link. */
export async function finish(page) {
  await screen(page, "debrief", ...ENDS).waitFor();
  if (await screen(page, "debrief").count()) await proceed(page, "debrief");
  const end = screen(page, ...ENDS);
  return end.evaluate((section) => ({
    screen: section.dataset.screen,
    code: section.querySelector(".exit code")?.textContent ?? null,
    link: section.querySelector("a.button")?.href ?? null,
  }));
}

/**
 * Takes part from the consent form to the end, and gives `{ actions, screen, code, link }`.
 * `choose(view)` gives "accept" or "compute" for a run's view; `report` is `{ rule, unsure, text }`.
 * Feedback takes real time, so give the study a `feedbackMs` of 0.
 */
export async function takePart(page, file, { choose = undefined, report = { unsure: true } } = {}) {
  const study = await readStudy(file);
  await enterGame(page, study);
  const actions = await playRounds(page, { choose });
  if (study.askForRule) {
    await fillReport(page, report);
    await proceed(page, "report");
  }
  return { actions, ...(await finish(page)) };
}

/** The code that an ending gives for withdrawing later. */
export const withdrawalCode = (page) => page.locator(".withdrawal code").textContent();

/** Whether the page would have the browser ask before it is left. */
export const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
