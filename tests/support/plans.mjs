// Seeded random studies, and a fingerprint of what each deals. tests/stored/plans-1.json holds the
// fingerprints that a release gave, so these studies must not change either.
import { createHash } from "node:crypto";
import { randomFrom } from "../../scripts/lib/random.mjs";

/** How many values each feature has. The last three make the most objects that a study may have. */
const FEATURE_SIZES = [
  [2, 2, 2],
  [2, 2, 2, 2],
  [2, 3, 1, 2, 3],
  [2, 2, 2, 2, 2, 2],
  [3, 3, 3, 3, 3],
  [5, 2, 4, 3, 2, 7],
  [2, 2, 2, 2, 2, 2, 2, 2, 2],
  [32, 32, 16],
  [4, 4, 4, 4, 4, 4, 4],
  Array(14).fill(2),
];

export const featuresOf = (sizes) =>
  sizes.map((size, at) => ({
    name: `f${at}`,
    values: Array.from({ length: size }, (_, value) => `v${value}`),
  }));

/** About a quarter of these are impossible, as some of a researcher's drafts are. */
export function randomStudy(seed) {
  const random = randomFrom(seed);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (...choices) => choices[between(0, choices.length - 1)];
  const features = featuresOf(pick(...FEATURE_SIZES));
  const objectMix = pick("shared", "shared", "shared", "per-arm", "per-phase");
  const sometimes = (chance, fields) => (random() < chance ? fields : {});
  const visible = () =>
    sometimes(0.1, { visible: features.filter(() => random() < 0.9).map(({ name }) => name) });

  const percent = between(72, 84);
  const first = {
    rounds: between(5, 60),
    accuracy: percent / 100,
    clauses: between(1, Math.min(8, features.length - 1)),
    literals: between(2, Math.ceil(features.length / 2)),
    errorInside: pick(1, 1, 0.85, 0.7),
    errorOutside: pick(0, 0, 0.03, 0.08),
    ...visible(),
  };
  const arm = (_, at) => {
    let accuracy = percent;
    const phase = () => {
      const updates = [undefined, "same", "same", "compatible", "subset", "incompatible"];
      const chosen = { compatibility: between(84, 97) / 100 };
      const update = pick(...updates, ...(objectMix === "per-phase" ? [] : [chosen, chosen]));
      if (update) accuracy += between(1, 3);
      return {
        ...(update && { update, accuracy: accuracy / 100 }),
        ...sometimes(update && update !== "same" ? 0.3 : 0, { clauses: between(1, 3) }),
        ...sometimes(0.5, { rounds: between(5, 60) }),
        ...visible(),
      };
    };
    return { name: `arm${at}`, phases: Array.from({ length: pick(1, 1, 2, 4) }, phase) };
  };
  const arms = Array.from({ length: pick(1, 1, 2, 3, 5) }, arm);
  return { seed, features, objectMix, phases: [first], arms };
}

/** The identity, and each arm's boundaries and rounds for one participant; or the refusal. */
async function dealt(api, study) {
  let outline;
  try {
    outline = await api.outlineStudy(study);
  } catch (error) {
    if (error.code !== "invalid-study") throw error;
    return { refusal: error.message };
  }
  const arms = [];
  for (const { name, rounds } of outline.arms) {
    const run = await api.startRun(study, { participant: "p", arm: name });
    for (let round = 0; round < rounds; round++) run.act("accept", round);
    const record = run.record();
    const { curve } = await api.replay(study, record);
    arms.push([
      record.boundaries.map((clauses) =>
        clauses.map((clause) => clause.map(({ feature, value }) => [feature, value])),
      ),
      record.rounds.map((round) => [round.object, round.advice, round.adviceWasRight]),
      curve.map((point) => [point.inside, point.newlyWrong, point.fixed]),
    ]);
  }
  return { identity: outline.identity, arms };
}

export async function fingerprint(api, study) {
  const outcome = await dealt(api, study);
  const digest = createHash("sha256").update(JSON.stringify(outcome)).digest("hex").slice(0, 12);
  return `${outcome.identity ?? "refused"} ${digest}`;
}
