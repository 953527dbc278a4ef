// What a visitor does to a page, from inside it. Each lookup is one cheap selector.

const PATIENCE_MS = 20_000;
const POLL_MS = 4;
const REFUSAL = '.notice[role="alert"]';

export class Overdue extends Error {}
export class Refusal extends Error {}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves once the next frame is drawn. */
export const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** In a selector, `>>` steps into a shadow root. */
export function findAll(selector) {
  const [last, ...hosts] = selector.split(" >> ").reverse();
  const root = hosts.reduceRight((root, host) => root?.querySelector(host)?.shadowRoot, document);
  return [...(root?.querySelectorAll(last) ?? [])];
}

/** The first match whose text or label holds the words. */
export const find = (selector, words = "") =>
  findAll(selector).find((one) => !words || `${one.ariaLabel} ${one.textContent}`.includes(words));

/** Waits for a selector to match, or for a function to give something, and gives that. */
export async function until(wanted, patienceMs = PATIENCE_MS) {
  const end = performance.now() + patienceMs;
  for (;;) {
    const alert = findAll(REFUSAL).find((one) => one.checkVisibility());
    if (alert) throw new Refusal(`refused: ${alert.textContent.trim()}`);
    const found = typeof wanted === "string" ? find(wanted) : wanted();
    if (found) return found;
    if (performance.now() > end) throw new Overdue(`over ${patienceMs / 1000} s`);
    await pause(POLL_MS);
  }
}

/** Waits for a part of the page to notice the last input, and then to finish its work. */
export async function settled(selector) {
  await pause(0);
  await until(`${selector}[aria-busy="false"]`);
}

export const click = (selector, words) => find(selector, words).click();

export function enter(box, value) {
  box.value = value;
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Types or chooses in the field that has this label. */
export const fill = (scope, label, value) => enter(find(`${scope} label`, label).control, value);

function transferOf(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

export const drop = (files) =>
  dispatchEvent(new DragEvent("drop", { dataTransfer: transferOf(files) }));

/** Chooses files in a file input. */
export function choose(input, files) {
  input.files = transferOf(files).files;
  input.dispatchEvent(new Event("change"));
}

/** Resolves when the page hands a file to the browser, which is spared writing it. */
export async function download(start) {
  let isSaved = false;
  HTMLAnchorElement.prototype.click = () => (isSaved = true);
  try {
    start();
    await until(() => isSaved);
  } finally {
    delete HTMLAnchorElement.prototype.click;
  }
}

export const save = (selector, words) => download(() => click(selector, words));

export const scrollTo = (selector) => find(selector).scrollIntoView({ block: "center" });
