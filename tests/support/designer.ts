import { downloadFrom } from "./site.js";

/** Waits until the engine has judged the draft as it now is. */
export const reviewed = (page) => page.locator('.workspace[aria-busy="false"]').waitFor();

/** Goes to one of the designer's steps, such as "Game". */
export async function goTo(page, step) {
  const tab = page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name: step });
  await tab.click();
  await tab.and(page.locator("[aria-current]")).waitFor();
  await reviewed(page);
}

/** Types into the box for a field of the study file, such as "arms[1].phases[0].accuracy". */
export async function type(page, path, text) {
  const box = field(page, path);
  await box.waitFor({ state: "attached" });
  for (const fold of await page.locator("details", { has: box }).all()) {
    if (!(await fold.evaluate(({ open }) => open))) await fold.locator("summary").first().click();
  }
  await box.fill(String(text));
  await reviewed(page);
}

export const field = (page, path) => page.locator(`#field-${path.match(/\w+/g).join("-")}`);

/** Adds a mock of DataPipe as the study's destination number `at`, from 0. */
export async function addDataPipe(page, pipe, at = 0) {
  await page.getByRole("button", { name: "Add DataPipe" }).click();
  await type(page, `destinations[${at}].url`, pipe.url);
  await type(page, `destinations[${at}].experimentId`, pipe.experimentId);
}

export function openFile(page, contents, name = "study.json") {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
  return page.getByLabel("Open a file").setInputFiles(file);
}

export const savedStudy = async (page) =>
  JSON.parse(await downloadFrom(page, page.getByRole("button", { name: "Save study.json" })));

export const exportButton = (page) =>
  page.getByRole("button", { name: "Download the study’s site" });

/**
 * Goes from a preset to an exported zip, on a designer that was opened with `allow: [pipe.url]`.
 * `preset` is words on its card, `game` maps paths to what to type there, and `codes` are
 * Prolific's. With `blanks`, the consent template is kept and filled in with that text. The test upload leaves one record in `pipe`.
 */
export async function designStudy(
  page,
  { preset = "three updates", game = {}, codes, pipe, blanks },
) {
  await page.getByRole("button", { name: preset }).click();
  await page.getByRole("button", { name: preset, pressed: true }).waitFor();
  await goTo(page, "Game");
  for (const [path, text] of Object.entries(game)) await type(page, path, text);
  await goTo(page, "Texts");
  const template = await field(page, "texts.consent").inputValue();
  const consent = blanks ? template.replace(/\[\[.*?\]\]/g, blanks) : "We record your choices.";
  await type(page, "texts.consent", consent);
  await goTo(page, "Collect");
  if (codes) await page.getByRole("radio", { name: "Prolific" }).check();
  for (const [name, code] of Object.entries(codes ?? {})) {
    await type(page, `recruiter.codes.${name}`, code);
  }
  await addDataPipe(page, pipe);
  await goTo(page, "Publish");
  await page.getByRole("button", { name: "Send a test upload" }).click();
  await page.getByText("The test record was accepted.").waitFor();
  return downloadFrom(page, exportButton(page), null);
}

/** Types the site's address on the last step, and gives each link by the name beside it. */
export async function linksFor(page, address) {
  await page.getByLabel("The site’s address").fill(address);
  await page.locator(".links input").first().waitFor();
  const links = await page
    .locator(".links input")
    .evaluateAll((boxes) => boxes.map(({ labels, value }) => [labels[0].textContent, value]));
  return Object.fromEntries(links);
}
