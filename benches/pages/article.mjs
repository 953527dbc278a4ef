import { click, enter, find, frame, save, scrollTo, settled, until } from "./hands.mjs";

export const title = "In the article";
export const path = "";
export const sizes = [{ name: "Time" }];

const TABLE_2 = "lab-table2 .scrolls";

const reach = (figure, busy = figure) => ({
  before: () => until(() => find(figure)?.hasUpdated),
  async work() {
    scrollTo(figure);
    await frame();
    await frame();
    await settled(busy);
  },
});

/** The slowest of ten inputs, each up to the first frame in which `watched` has changed. */
const react = (watched, input) => ({
  turns: 10,
  targetMs: () => 100,
  // The next figure is near enough to have started too.
  before: () => until(() => !find('[aria-busy="true"]')),
  async work({ turn }) {
    const before = find(watched).outerHTML;
    input(turn + 1);
    await until(() => find(watched).outerHTML !== before);
  },
});

const slide = (figure, watched) =>
  react(`${figure} >> ${watched}`, (step) => enter(find(`${figure} >> input`), step));

export const actions = {
  "Reach the simulated scores": reach("article-scores"),
  "Reach the toy": reach("consonance-boundary"),
  "Move a point, and retrain both models": react("consonance-boundary >> .regions", (step) => {
    const toy = find("consonance-boundary");
    toy.points = toy.points.with(0, { x: 0.05 * step + 0.3, y: 0.66, early: true });
  }),
  "Reach the tally": reach("article-tally"),
  "Flip a case of the tally": react("article-tally >> .formula", (step) =>
    click("article-tally >> button", `Case ${step}:`),
  ),
  "Reach the cases": reach("consonance-cases"),
  "Slide λ, and retrain on 5,000 rows": slide("consonance-cases", ".tally.newlyWrong"),
  "Reach the curves": reach("consonance-curves"),
  "Slide λ along the curves": slide("consonance-curves", "table"),
  "Download the curves as SVG": () => save("consonance-curves >> button", "SVG"),
  "Reach Table 2": reach("lab-table2", TABLE_2),
  "Run Table 2’s 500 repeats": async () => {
    click("lab-table2 button", "Run all");
    await settled(TABLE_2);
  },
  "Reach the explanation": reach("consonance-explanation"),
  "Show its next case": react("consonance-explanation >> .stepper", () =>
    click("consonance-explanation >> button", "Next case"),
  ),
  "Reach the tests of explanations": reach("article-leak"),
};
