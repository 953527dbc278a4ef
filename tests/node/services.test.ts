import {
  analyse,
  bonusList,
  nextCondition,
  outlineStudy,
  readRecords,
  sendRecord,
  skipRound,
  startRun,
  testDestination,
} from "consonance";
import { describe, expect, test } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { readBonuses, readTaskflow } from "../support/prolific.js";

const ARMS = ["a", "b", "c"].map((name) => ({ name }));
const STUDY = { phases: [{ rounds: 10, accuracy: 0.9 }], arms: ARMS };

async function finished(participant, play = skipRound) {
  const run = await startRun(STUDY, { participant });
  while (!run.view().done) play(run);
  const session = { id: `s${participant.length}`, kind: "real", state: "complete", startedAt: 0 };
  return { record: { ...run.record(), session }, view: run.view() };
}

const filesOf = (...folders) =>
  folders.flatMap((folder) => [...folder].map(([name, text]) => new File([text], name)));
const analysed = async (files) =>
  (await analyse(await readRecords(STUDY, files))).participants.map(({ id }) => id);

describe("DataPipe's metadata switch", () => {
  test("fails the test upload, which locks it", async () => {
    const pipe = await startDataPipe({ metadata: true });
    const testing = testDestination({ destinations: [pipe.destination] }, 0);
    await expect(testing).rejects.toMatchObject({ reason: "metadata-on", status: 400 });
    await expect(testing).rejects.toThrow("new experiment");
    expect(() => pipe.configure({ metadata: false })).toThrow("locked");
  });

  test("does not fail a participant, whose file is kept and reaches the results", async () => {
    const pipe = await startDataPipe({ metadata: true });
    const receipt = await sendRecord(pipe.destination, (await finished("P1")).record);
    expect([receipt.queued, pipe.requests.length, pipe.files.size]).toEqual([true, 1, 0]);
    pipe.passHours(1);
    expect(await analysed(filesOf(pipe.files))).toEqual(["P1"]);
  });
});

describe("DataPipe's queue", () => {
  test("shows in the test upload", async () => {
    const { destination } = await startDataPipe({ providerIsUp: false });
    const receipt = await testDestination({ destinations: [destination] }, 0);
    expect(receipt).toMatchObject({ queued: true, status: 202 });
  });

  test("holds files that the storage never gets, and the results take both downloads", async () => {
    const pipe = await startDataPipe();
    await sendRecord(pipe.destination, (await finished("P1")).record);
    pipe.configure({ providerIsUp: false });
    await sendRecord(pipe.destination, (await finished("P22")).record);
    pipe.passHours(32);
    pipe.configure({ providerIsUp: true });
    pipe.passHours(24);
    expect(await analysed(filesOf(pipe.files))).toEqual(["P1"]);
    expect(await analysed(filesOf(pipe.files, pipe.queue))).toEqual(["P1", "P22"]);
    pipe.passHours(5 * 24);
    expect(await analysed(filesOf(pipe.files, pipe.queue))).toEqual(["P1"]);
  });
});

test("a raw file holds the recruiter's id, and its name does not", async () => {
  const pipe = await startDataPipe();
  await sendRecord(pipe.destination, (await finished("PROLIFIC_ID")).record);
  expect([...pipe.files][0].map((text) => text.includes("PROLIFIC_ID"))).toEqual([false, true]);
});

describe("the test of DataPipe's counter", () => {
  const tested = ({ destination }, arms = ARMS) =>
    testDestination({ ...STUDY, arms, destinations: [{ ...destination, assignsArms: true }] }, 0);

  test("passes only as many conditions as arms, from any position, and then moves nobody", async () => {
    for (const arms of [ARMS.slice(1), ARMS]) {
      for (let conditions = 1; conditions <= 7; conditions++) {
        for (let position = 0; position < conditions; position++) {
          const pipe = await startDataPipe({ conditions });
          while (pipe.placesTaken < position) await nextCondition(pipe.destination);
          const outcome = await tested(pipe, arms).catch((error) => error);
          if (conditions === arms.length) {
            expect(outcome).toMatchObject({ status: 201, conditions });
            expect(await nextCondition(pipe.destination)).toBe(position);
          } else {
            expect(outcome).toMatchObject({ reason: "counter-size", arms: arms.length });
            expect(outcome.conditions > arms.length).toBe(conditions > arms.length);
          }
        }
      }
    }
  });

  test("finds it switched off, unless the study does not use it", async () => {
    const pipe = await startDataPipe({ assignsConditions: false });
    await expect(tested(pipe)).rejects.toMatchObject({ code: "refused", reason: "counter-off" });
    const receipt = await testDestination({ ...STUDY, destinations: [pipe.destination] }, 0);
    expect(receipt.conditions).toBeNull();
  });
});

describe("Prolific", () => {
  test("takes the bonus list, also when some finishers earned nothing", async () => {
    const idle = await finished("idle");
    const keen = await finished("trusting", (run) => run.act("accept", 0));
    expect([idle.view.bonus, keen.view.bonus > 0]).toEqual([0, true]);
    const files = [idle, keen].map(
      ({ record }, at) => new File([JSON.stringify(record)], `${at}.json`),
    );
    const { text } = await bonusList(await readRecords(STUDY, files));
    const { decimals } = (await outlineStudy(STUDY)).money;
    expect(readBonuses(text)).toEqual([
      { id: "trusting", amount: keen.view.bonus / 10 ** decimals },
    ]);
  });

  test("is modelled as refusing an amount of 0, and links with the arm first", () => {
    expect(() => readBonuses("a,1.20\nb,0.00\n")).toThrow("Line 2");
    expect(() => readTaskflow("control,https://example.org/\n")).toThrow("Row 1");
  });
});
