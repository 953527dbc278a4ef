import { preset, simulate, simulateRecords } from "consonance";
import { expect, test } from "vitest";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

async function withArms(name, ...arms) {
  const study = await preset(name);
  return { ...study, arms: arms.map((at) => study.arms[at]) };
}

/** Welch's test at the 5% level, with Fisher's series for Student's critical value. */
function rejects(groups) {
  const size = groups[0].length;
  const [a, b] = groups.map((scores) => {
    const centre = mean(scores);
    return sum(scores.map((score) => (score - centre) ** 2)) / (size - 1) / size;
  });
  const [freedom, z] = [((size - 1) * (a + b) ** 2) / (a * a + b * b), 1.959964];
  const critical =
    z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
  return Math.abs(mean(groups[0]) - mean(groups[1])) > critical * Math.sqrt(a + b);
}

test("the size needed stays within 10% of its mean over seeds", async () => {
  const study = await preset("updates");
  const runs = await Promise.all([0, 1, 2, 3, 4, 5].map((seed) => simulate(study, { seed })));
  for (const pair of [0, 1, 2]) {
    const sizes = runs.map(({ power }) => power[pair].needed);
    for (const size of sizes) expect(Math.abs(size / mean(sizes) - 1)).toBeLessThan(0.1);
  }
  expect(new Set(runs.map(({ power }) => power[0].difference)).size).toBe(runs.length);
});

test("fresh studies of the size needed, with independent groups, reject 80% of the time", async () => {
  const [study, studies] = [await withArms("updates", 1, 2), 500];
  const [{ needed }] = (await simulate(study)).power;
  const records = await simulateRecords(study, { players: needed * studies, seed: 1 });
  const scores = study.arms.map(({ name }) =>
    records
      .filter(({ arm }) => arm === name)
      .map(({ rounds }) => sum(rounds.slice(75).map(({ reward }) => reward))),
  );
  const outcomes = Array.from({ length: studies }, (_, at) =>
    Number(rejects(scores.map((arm) => arm.slice(at * needed, (at + 1) * needed)))),
  );
  // One more person adds 4 points of power here, and the share has a standard error of 2 points.
  expect(mean(outcomes)).toBeGreaterThan(0.75);
  expect(mean(outcomes)).toBeLessThan(0.89);
});

test.each(["shared", "per-arm", "per-phase"])(
  "no size tells identical arms apart, with the object mix %s",
  async (objectMix) => {
    const phases = [{ update: "incompatible", accuracy: 0.85 }];
    const arms = ["a", "b"].map((name) => ({ name, phases }));
    const [pair] = (await simulate({ objectMix, phases: [{ rounds: 40 }], arms })).power;
    expect(pair).toMatchObject({ difference: 0, needed: null });
    expect(pair.reason).toContain("no size");
    for (const { power } of pair.bySize) expect(power).toBeCloseTo(0.05, 2);
  },
);

test("a difference too small to settle gives no size, and says what was tried", async () => {
  const [pair] = (await simulate(await withArms("updates-with-control", 0, 1))).power;
  expect(pair.needed).toBeNull();
  expect(pair.reason).toMatch(/too little for 66666 simulated players.* at least \d{3,} /);
});

test("the number of players sets the curves alone, and the power can be left out", async () => {
  const study = await withArms("updates", 1, 2);
  const [few, more] = await Promise.all([1, 20].map((players) => simulate(study, { players })));
  expect(few.power).toEqual(more.power);
  expect(await simulate(study, { players: 20, power: false })).toEqual({ ...more, power: [] });
});

test("a learner still knows the features that stay when another is hidden", async () => {
  const features = { constant: ["same"], color: ["red", "blue"], size: ["small", "large"] };
  const curve = async (visible) => {
    const phases = [{ rounds: 30 }, { rounds: 30, visible }];
    return (await simulate({ features, phases }, { players: 20 })).arms[0].curve;
  };
  expect(await curve(["color", "size"])).toEqual(await curve(undefined));
});
