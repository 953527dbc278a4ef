import { analyse, bonusList, dataSet, readRecords, startRun } from "consonance";
import { csvParse } from "d3-dsv";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { played } from "../support/records.js";

const study = { phases: [{ rounds: 20, accuracy: 0.9 }] };
const file = (name, value) => ({ name, contents: JSON.stringify(value) });

async function sheets(records, options = {}) {
  const [, participants, rounds] = Object.values(unzipSync(await dataSet(records, options)));
  return [participants, rounds].map((bytes) => csvParse(strFromU8(bytes)));
}

describe("someone who has withdrawn", async () => {
  const [ann, bob, cy, di] = await Promise.all(
    ["ann", "bob", "Cy", "di"].map((id) => played(study, id, { id: `${id}-123-456` })),
  );
  const early = await played(study, "eve", { rounds: 2, choose: () => "accept" });
  const records = await readRecords(study, [
    file("all.json", [ann, bob, cy]),
    file("bob-other-device", await played(study, "bob", { id: "other", rounds: 3 })),
    file("bob-altered", { ...bob, seed: 9 }),
    file("di-1", di),
    file("di-2", { ...di, session: { ...di.session, state: "withdrawn" } }),
    file("eve", { ...early, session: { ...early.session, state: "withdrawn" } }),
  ]);
  const options = { withdrawn: [" BOB-123- 456", "cy", "nobody"] };

  test("on the page, by code or by id is in no figure and no data set", async () => {
    const { intake, withdrawals, ...figures } = await analyse(records, options);
    expect(await analyse(await readRecords(study, [ann]))).toMatchObject(figures);
    expect(await sheets(records, options)).toEqual(await sheets(await readRecords(study, [ann])));
    expect(withdrawals.unmatched).toEqual(["nobody"]);
    expect(intake.sound).toBe(intake.merged + intake.setAside.length + 1);
  });

  test("has every raw record listed", async () => {
    const { people } = (await analyse(records, options)).withdrawals;
    const places = ({ participant, files }) => [participant, ...files.flatMap(Object.values)];
    expect(people.map(places)).toEqual([
      ["Cy", "all.json", 3],
      ["bob", "all.json", 2, "bob-altered", null, "bob-other-device", null],
      ["di", "di-1", null, "di-2", null],
      ["eve", "eve", null],
    ]);
  });

  test("is still paid what they earned, and may stay among the exclusions", async () => {
    const earned = early.rounds.reduce((sum, { reward }) => sum + reward, 0);
    expect(earned).toBeGreaterThan(0);
    const { accounts } = await bonusList(records, options);
    expect(accounts.map(({ amount }) => amount)).toEqual([40, 40, 40, 40, earned]);
    const exclude = { participants: ["di"] };
    expect((await analyse(records, { exclude })).participants).toHaveLength(3);
  });
});

describe("the data set", () => {
  const ids = Array.from({ length: 60 }, (_, at) => `person-${at}`);

  /** How many ids lead to a participant's rows, for someone who holds the study. */
  async function matched(dealFor) {
    const records = await Promise.all(ids.map((id) => played(study, id, { deal: dealFor(id) })));
    const [, rounds] = await sheets(await readRecords(study, records));
    const published = new Map();
    for (const { participant, shown_color, shown_shape } of rounds) {
      published.set(participant, (published.get(participant) ?? "") + shown_color + shown_shape);
    }
    const guesses = await Promise.all(ids.map((id) => played(study, id)));
    const sequence = ({ rounds }) =>
      rounds.map(({ object }) => object.color + object.shape).join("");
    return guesses.filter((guess) => [...published.values()].includes(sequence(guess))).length;
  }

  test("cannot be matched to ids where each run has its own seed", async () => {
    expect(await matched(() => undefined)).toBe(60);
    expect(await matched((id) => `${id.length}-2599461937`)).toBe(0);
  });

  test("keeps the arm of an id, whatever the seed", async () => {
    const arms = ["a", "b", "c"].map((name) => ({ name, phases: [{ rounds: 5 }] }));
    const armFor = async (deal) =>
      (await startRun({ arms }, { participant: "p", deal })).record().arm;
    expect(new Set(await Promise.all([undefined, ...ids].map(armFor))).size).toBe(1);
  });

  test.each([
    ["5f8d0d55b547", "I am 5F8D0D55B547, id5f8d0d55B547.", "I am [id], id[id]."],
    ["5f8d0d55b547", "我是５ｆ８ｄ０ｄ５５ｂ５４７。", "我是[id]。"],
    ["Émile", "ÉMILE here", "[id] here"],
    ["P_A", "p_a, not top_area", "[id], not top_area"],
    ["4821", "SONA 4821 of 48210", "SONA [id] of 48210"],
    ["ann", "my code is 123-456", "my code is [id]"],
  ])("masks the id %s in %j", async (id, text, expected) => {
    const record = await played(study, id, { id: "123-456", report: { text } });
    const [[person]] = await sheets(await readRecords(study, [record]));
    expect(person.reported_text).toBe(expected);
  });
});
