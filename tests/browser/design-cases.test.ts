import { expect, test } from "vitest";
import { reviewed, savedStudy } from "../support/designer.js";
import { button, useSite } from "../support/site.js";

const site = useSite();

test("the study of explanations is built in the chosen language, with its cases and answers", async () => {
  const page = await site.open("design/");
  await reviewed(page);
  const name = "Which explanations help people?";
  await button(page, name).click();
  // A change of language during the build starts it again.
  await page.getByRole("combobox", { name: "Language" }).selectOption("Deutsch");
  await page.getByRole("button", { name, pressed: true }).waitFor();

  const { language, cases, texts, arms } = await savedStudy(page);
  expect([language, cases.positive, cases.negative]).toEqual([
    "de",
    "Wird nicht zahlen",
    "Wird zahlen",
  ]);
  expect(cases.terms).toMatch(/^Quelle: /);
  expect(texts.instructions).toMatch(/^Ein Computermodell.*Taiwan-Dollar/s);
  const shown = JSON.stringify([cases.columns, cases.rows, arms.map((arm) => arm.explanations)]);
  expect(shown).toMatch(/Verzug September.*Universität/);
  expect(shown).not.toMatch(/months_late|credit_limit|education|university|school|unknown/);
});
