import { choose, click, find, pause, save, until } from "./hands.mjs";
import { inventStudy } from "./studies.mjs";

export const title = "Playing";

const LENGTHS = [20, 2000].map((rounds) => ({ rounds, arms: 2, showHistory: true }));
const named = (who, more) => (size) => ({
  ...size,
  ...more,
  name: `${who}, ${size.rounds.toLocaleString("en")} rounds`,
});

export const sizes = [
  ...LENGTHS.map(named("Participant", { isSite: true })),
  ...LENGTHS.map(named("Visitor", { path: "play/" })),
];

export async function invent(size, api) {
  const study = await inventStudy(api, size);
  if (!size.isSite) return { "study.json": JSON.stringify(study) };
  return (await import("fflate")).unzipSync(await api.exportStudy(study));
}

const TIMED_ROUNDS = 5;
const PROMPT = "consonance-game >> .prompt";
const round = () => find("consonance-game >> .scoreboard b")?.textContent;

async function answer() {
  const before = round();
  click("consonance-game >> .choices button");
  await until(() => round() !== before);
}

export const actions = {
  "Start the game": {
    async before({ size }) {
      if (!size.isSite) return until(PROMPT);
      (await until(() => find("button", "I agree"))).click();
    },
    async work({ size, files }) {
      if (size.isSite) click("button", "Start the game");
      else choose(find("#file"), files);
      await until(() =>
        find("consonance-game >> .scoreboard", `of ${size.rounds.toLocaleString("en")}`),
      );
    },
  },
  "Play an early round": { turns: TIMED_ROUNDS, work: answer },
  "Play a late round": {
    turns: TIMED_ROUNDS,
    // The rounds between are played behind the page's back, and it catches up in one more.
    async before({ size, turn }) {
      if (turn > 0) return;
      const { run } = find("consonance-game").stage.session;
      const timeMs = run.record().rounds.at(-1).timeMs;
      while (run.view().round < size.rounds - TIMED_ROUNDS - 1) run.act("accept", timeMs);
      await pause(0);
      await answer();
    },
    work: answer,
  },
  "Play the last, up to the ending": async ({ size }) => {
    click("consonance-game >> .choices button");
    await until(size.isSite ? '[data-screen="debrief"]' : "consonance-reveal >> svg.curve");
  },
  "Download the score curve as SVG": {
    isFor: ({ isSite }) => !isSite,
    work: () => save("consonance-reveal >> button", "SVG"),
  },
};
