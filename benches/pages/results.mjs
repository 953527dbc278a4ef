import { choose, click, enter, fill, find, save, settled, until } from "./hands.mjs";
import { inventStudy } from "./studies.mjs";

export const title = "On the results page";
export const path = "results/";

export const sizes = [
  { name: "12 files", records: 12 },
  { name: "1,000 files", records: 1000 },
  { name: "A zip of 10,000", records: 10_000, isZip: true },
  { name: "160 files of 16 arms, 2,000 rounds", records: 160, arms: 16, rounds: 2000 },
];

export async function invent({ records, isZip, arms, rounds }, api) {
  const study = await (arms
    ? inventStudy(api, { arms, rounds })
    : api.preset("updates-with-control"));
  const played = await api.simulateRecords(study, {
    players: records / study.arms.length,
    seed: 1,
  });
  const files = Object.fromEntries(
    played.map((record) => [`${record.participant}.json`, Buffer.from(JSON.stringify(record))]),
  );
  const { zipSync } = await import("fflate");
  return {
    "study.json": JSON.stringify(study),
    ...(isZip ? { "records.zip": zipSync(files, { level: 1 }) } : files),
  };
}

const analysing = (change) => async () => {
  change();
  await settled(".report");
};

export const actions = {
  "Add the files, up to the figures": {
    targetMs: ({ isZip }) => (isZip ? 5000 : undefined),
    before: () => until("results-scores >> svg"),
    async work({ files }) {
      choose(find(".sources label", "Add files").control, files);
      await until(() => !find(".sample") && find("results-scores >> svg"));
    },
  },
  "Exclude the bottom quartile": analysing(() => click(".exclusions label", "bottom quartile")),
  "Keep it again": analysing(() => click(".exclusions label", "bottom quartile")),
  "Compare another measure": analysing(() => fill(".contrasts", "Compare", "Over-reliance")),
  "List the participants": () => click(".people summary"),
  "Find an id": () => enter(find('.people [type="search"]'), "7"),
  "Leave one unpaid": {
    before: async () => enter(find('.people [type="search"]'), ""),
    async work() {
      const total = () => find(".bonuses .download span")?.textContent;
      const before = await until(total);
      click(".people input", "Do not pay");
      await until(() => (total() ?? before) !== before);
    },
  },
  "Download the scores as SVG": () => save("results-scores >> button", "SVG"),
  "Download the participants": () => save(".people button"),
  "Download the data set": () => save("results-exports button"),
};
