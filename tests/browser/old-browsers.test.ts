import { exportStudy, outlineStudy } from "consonance";
import { expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { withoutNewApis, withoutNewCss } from "../support/old-browser.js";
import { enterGame, screen, takePart } from "../support/participant.js";
import { answerQuiz, scripted, SMALL_QUIZ } from "../support/quiz.js";
import { button, downloadFrom, PHONE, ready, useSite } from "../support/site.js";

const site = useSite();

const GAME = {
  phases: [{ rounds: 5 }],
  feedbackMs: 0,
  askForRule: true,
  texts: { consent: "- Do you **agree**?\n- [Ask](https://example.org)" },
  destinations: [{ kind: "download" }],
};

const publish = async (study) => site.publish(withoutNewCss(await exportStudy(study)));

test("a participant plays, and reports a rule", async () => {
  const pipe = await startDataPipe();
  const study = { ...GAME, destinations: [pipe.endpoint] };
  const options = { prepare: withoutNewApis, allow: [pipe.url], viewport: PHONE };
  const page = await site.open(await publish(study), options);
  const rule = [[{ feature: "color", value: "red" }], [{ feature: "color", value: "blue" }]];
  expect((await takePart(page, study, { report: { rule } })).screen).toBe("complete");
  expect(pipe.records().at(-1).session.report.rule).toEqual(rule);
  const left = await page.evaluate("[[].with, [].at, window.structuredClone, navigator.locks]");
  expect(left.filter(Boolean)).toEqual([]);
});

test("an explanation's bars show, in the colours that a new browser gives them", async () => {
  const study = { ...SMALL_QUIZ, texts: GAME.texts, destinations: GAME.destinations };
  const query = `?arm=${(await outlineStudy(study)).arms[0].code}`;
  const choose = scripted(study, { forward: [2, 2], counterfactual: [2, 2] });

  const barsAt = async (address, options) => {
    const page = await site.open(address + query, { colorScheme: "dark", ...options });
    await enterGame(page, study);
    await answerQuiz(page, choose, ({ quiz }) => quiz.explanation);
    const bars = page.locator(".bars .track i");
    await bars.first().waitFor({ state: "attached" });
    return bars.evaluateAll((all) =>
      all.map((bar) => {
        const { backgroundColor, backgroundImage } = getComputedStyle(bar);
        return [backgroundColor, backgroundImage, bar.clientWidth * bar.clientHeight > 0];
      }),
    );
  };
  const old = await barsAt(await publish(study), { prepare: withoutNewApis });
  expect(old).toEqual(await barsAt(await site.publish(await exportStudy(study)), {}));
  expect(old.some(([color, , isDrawn]) => isDrawn && color.startsWith("rgb("))).toBe(true);
});

test("a browser that cannot compile the wasm is told so before consent", async () => {
  // As Chrome 91 to 95, which have SIMD and no reference types.
  const prepare = async (page) => {
    await withoutNewApis(page);
    await page.addInitScript(() => {
      WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("externref"));
    });
  };
  const page = await site.open(await publish(GAME), { prepare });
  await screen(page, "unsupported").waitFor();
  expect(await screen(page, "consent").count()).toBe(0);
});

test("the package adds no global but Lit's, and a saved figure has plain colours", async () => {
  const prepare = async (page) => {
    await withoutNewApis(page);
    await page.addInitScript("window.known = Object.getOwnPropertyNames(window)");
  };
  const page = await site.open("", { prepare });
  const figure = await ready(page, "consonance-cases");
  const picture = await downloadFrom(page, button(figure, "as SVG"));
  expect(picture).toMatch(/<svg[^>]*background: rgb\(255, 255, 255\)/);
  expect(picture).not.toMatch(/light-dark|color-mix|color\(srgb/);

  const added = await page.evaluate<string[]>(
    "Object.getOwnPropertyNames(window).filter((name) => !known.includes(name))",
  );
  const NOT_OURS = /^(known$|lit|reactiveElement|webpackChunk|__playwright)/;
  expect(added.filter((name) => !NOT_OURS.test(name))).toEqual([]);
  expect(await page.evaluate("[[].toSorted, Object.hasOwn].filter(Boolean)")).toEqual([]);
});
