import { expect, test } from "vitest";
import { cannot } from "../support/browsers.js";
import { proceed } from "../support/participant.js";
import { SMALL_QUIZ } from "../support/quiz.js";
import { useStudies } from "../support/study.js";

const { publish } = useStudies();

const heading = (page) => page.locator("study-quiz h2 small").innerText();

/** Presses one spot several times at once, and counts the presses as a browser does. */
const burst = (page, selector, pointerType, presses) =>
  page.evaluate(
    async ([selector, pointerType, presses]) => {
      for (let detail = 1; detail <= presses; detail++) {
        const button = document.querySelector(selector);
        button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType }));
        button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
        await document.querySelector("study-quiz").updateComplete;
      }
    },
    [selector, pointerType, presses],
  );

async function openQuiz() {
  const changes = {
    ...SMALL_QUIZ,
    language: "en",
    phases: undefined,
    questions: [],
    askForRule: false,
  };
  const page = await (await publish(changes)).open();
  await proceed(page, "consent");
  await proceed(page, "instructions");
  await page.locator("study-quiz button").waitFor();
  return page;
}

test("quick taps on Next all count, but none carries over to another screen or answers twice", async () => {
  const page = await openQuiz();
  await burst(page, "study-quiz button", "touch", 2);
  expect(await heading(page)).toBe("Part 1 of 6 · Example 1 of 3");
  await burst(page, "study-quiz button", "touch", 4);
  expect(await heading(page)).toBe("Part 2 of 6");
  await burst(page, "study-quiz button", "touch", 1);
  await burst(page, "study-quiz button", "touch", 2);
  expect(await heading(page)).toBe("Part 2 of 6 · Question 2 of 2");
});

test.skipIf(cannot.doubleClick)("a mouse's double click on Next skips no example", async () => {
  const page = await openQuiz();
  await page.locator("study-quiz button").click();
  await page.locator("study-quiz button").dblclick();
  expect(await heading(page)).toBe("Part 1 of 6 · Example 2 of 3");
});
