import { click, drop, enter, find, pause, save, settled, until } from "./hands.mjs";
import { inventStudy } from "./studies.mjs";

export const title = "In the designer";
export const path = "design/";

export const sizes = [
  { name: "2 arms, 20 rounds", arms: 2, rounds: 20 },
  { name: "4 arms, 200 rounds", arms: 4, rounds: 200 },
  { name: "16 arms, 2,000 rounds", arms: 16, rounds: 2000 },
];

export const invent = async (size, api) => ({
  "study.json": JSON.stringify(await inventStudy(api, size)),
});

const reviewed = () => settled(".workspace");

async function goTo(step) {
  location.hash = step;
  await until(`.workspace.${step}`);
}

const typing = (id, text) => ({
  turns: 3,
  async work({ turn }) {
    enter(find(`#field-${id}`), text(turn));
    await reviewed();
  },
});

export const actions = {
  "Choose a preset": {
    before: reviewed,
    async work() {
      click(".preset", "How much change");
      await until(() => find('.preset[aria-pressed="true"]', "How much change"));
      await reviewed();
    },
  },
  "Build the preset of explanations": {
    isFor: ({ arms }) => arms === 2,
    async work() {
      click(".preset", "Which explanations");
      await until(() => find('.preset[aria-pressed="true"]', "Which explanations"));
      await reviewed();
    },
  },
  "Open a study": async ({ files }) => {
    drop(files);
    await until(() => find(".other-starts", "Opened"));
    await reviewed();
  },
  "Show its game": async ({ size }) => {
    await goTo("game");
    await until(() => find(".arm-map dt", `arm ${size.arms}`));
  },
  "Type an accuracy": typing("arms-0-phases-0-accuracy", (turn) => [0.8, 1, 0.9][turn]),
  "Type the consent text": {
    ...typing("texts-consent", (turn) => `I agree${"!".repeat(turn)}`),
    before: () => goTo("texts"),
  },
  Simulate: async () => {
    await goTo("simulate");
    await until("design-power >> svg");
  },
  "Change the learners’ memory": async () => {
    enter(find(".dial input"), 10);
    await settled(".simulated");
  },
  "Download the curves as SVG": () => save("design-curves >> button", "SVG"),
  "Download the power as SVG": () => save("design-power >> button", "SVG"),
  "Export the site": {
    before: () => goTo("publish").then(() => pause(0)),
    work: () => save(".step button", "Download the study’s site"),
  },
};
