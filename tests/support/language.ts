import { readStudy, studyMessages } from "consonance";
import { expect } from "vitest";

/** Gives `say(key)`: a text without placeholders, as the study's participants read it. */
export async function textsOf(study) {
  const rows = await studyMessages(study);
  return (key) => study.messages?.[key] ?? rows.find((row) => row.key === key).shipped;
}

/** Runs in the page. It reports each text that is ever shown or spoken, shadow roots included. */
function reportTexts() {
  const reported = new Set();
  const attributes = ["aria-label", "title", "placeholder", "alt", "data-hint"];
  const report = (text) => {
    if (!text?.trim() || reported.has(text)) return;
    reported.add(text);
    void window["reportText"](text);
  };
  const walk = (node) => {
    if (["STYLE", "SCRIPT", "NOSCRIPT", "TEXTAREA"].includes(node.nodeName)) return;
    if (node.nodeType === Node.TEXT_NODE) report(node.data);
    for (const name of attributes) report(node.getAttribute?.(name));
    if (node.willValidate) report(node.validationMessage);
    for (const child of node.childNodes) walk(child);
  };
  const watch = (root) => {
    const all = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => walk(root)).observe(root, all);
    return root;
  };
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return watch(attachShadow.call(this, options));
  };
  watch(document);
}

const wordsIn = (text) => text.match(/\p{L}{2,}/gu) ?? [];
const BUILT_IN_FEATURES = ["color", "shape", "size", "texture", "fur", "horizontalPole"];

/** The words of the catalogue in the study's language, and those that the researcher wrote. */
async function vocabularyOf(file) {
  const study = await readStudy(file);
  const { language, messages, texts, questions, cases, quiz, features, recruiter } = study;
  const catalogue = (await studyMessages(study)).map(
    ({ key, shipped }) => messages[key] ?? shipped,
  );
  const strings = (value) =>
    typeof value === "object" && value
      ? Object.values(value).flatMap(strings)
      : [String(value ?? "")];
  const own = strings([
    [texts, questions, cases, quiz?.counterfactual, recruiter.codes],
    features
      .filter(({ name }) => !BUILT_IN_FEATURES.includes(name))
      .map((it) => [it.name, it.values]),
  ]);
  const lists = (["conjunction", "disjunction"] as const).map((type) =>
    new Intl.ListFormat(language, { type }).format(["1", "2"]),
  );
  const prose = catalogue.map((text) => text?.replace(/\{\w+\}/g, " "));
  return new Set(wordsIn([...prose, ...own, ...lists, "SVG CSV"].join(" ")));
}

/**
 * Watches pages for words that are neither in the study's catalogue nor the researcher's own: English
 * defaults, text outside the catalogue, and the engine's or the browser's errors. It suits languages with spaces.
 *
 * Pass `prepare` to `site.open`, play, and then await `expectNoEnglish(study)`. Use an exported
 * study, since the site's own play page loads in English.
 */
export function watchLanguage() {
  const seen = new Set<string>();
  return {
    seen,
    async prepare(page) {
      page.on("dialog", (dialog) => {
        if (dialog.type() !== "beforeunload") seen.add(`The browser's own ${dialog.type()}`);
        void dialog.accept();
      });
      await page.exposeFunction("reportText", (text) => void seen.add(text));
      await page.addInitScript(reportTexts);
    },
    async expectNoEnglish(study) {
      const known = await vocabularyOf(study);
      expect(seen.size).toBeGreaterThan(0);
      expect([...seen].filter((text) => wordsIn(text).some((word) => !known.has(word)))).toEqual(
        [],
      );
    },
  };
}

/** Fails on visible text that leaves the window, or the button, card or figure that holds it. */
export async function expectUnclipped(page) {
  const clipped = await page.evaluate(() => {
    const found = [];
    const walk = (node) => {
      if (
        node.matches?.(
          ".visually-hidden, style, textarea, select, .past, details:not([open]) > :not(summary)",
        )
      )
        return;
      for (const child of (node.shadowRoot ?? node).childNodes) walk(child);
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim() || !node.parentElement) return;
      const range = document.createRange();
      range.selectNodeContents(node);
      const text = range.getBoundingClientRect();
      const holder = node.parentElement.closest("button, svg, li, .card, .message, .board, main");
      const box = (holder ?? document.documentElement).getBoundingClientRect();
      const overflow = Math.max(
        Math.max(0, box.left) - text.left,
        text.right - Math.min(innerWidth, box.right),
        text.bottom - box.bottom - 3,
      );
      if (text.width > 0 && overflow > 1) found.push(node.data.trim());
    };
    walk(document.body);
    return found;
  });
  expect(clipped).toEqual([]);
}
