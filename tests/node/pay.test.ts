import {
  analyse,
  bonusList,
  readPayments,
  readRecords,
  readRecruited,
  recoveryString,
  startRun,
} from "consonance";
import { describe, expect, test } from "vitest";
import { randomFrom } from "../../scripts/lib/random.mjs";
import { played } from "../support/records.js";

/** Marvin is always right, so each accepted round earns 4 cents. */
const study = { phases: [{ rounds: 10, accuracy: 1 }] };
const earning = (participant, cents, session = {}, of = study) =>
  played(of, participant, {
    choose: ({ round }) => (4 * round <= cents ? "accept" : "compute"),
    ...session,
  });
const listOf = async (files, options = {}, of = study) =>
  bonusList(await readRecords(of, files), options);
const statuses = ({ accounts }) =>
  Object.fromEntries(accounts.map(({ participant, status }) => [participant, status]));

describe("the run that counts", () => {
  test("is the finished one, for someone who started in one browser and finished in another", async () => {
    const records = await readRecords(study, [
      await earning("p", 0, { id: "first", startedAt: 1, rounds: 0 }),
      await earning("p", 32, { id: "second", startedAt: 2 }),
    ]);
    const { participants, arms } = await analyse(records);
    expect(participants).toMatchObject([{ id: "p", ending: "finished", bonus: 32, otherRuns: 0 }]);
    expect(arms[0].dropout).toMatchObject({ started: 1, vanished: 0 });
    expect(await bonusList(records)).toMatchObject({ text: "p,0.32\n", repeated: [] });
  });

  test("is never one with no rounds, though that is a dropout", async () => {
    const { participants, arms, intake } = await analyse(
      await readRecords(study, [
        await earning("gone", 0, { rounds: 0 }),
        await earning("p", 0, { id: "first", startedAt: 1, rounds: 0, state: "quit" }),
        await earning("p", 8, { id: "second", startedAt: 2, rounds: 3 }),
      ]),
    );
    expect(participants).toMatchObject([{ id: "p", rounds: 3 }]);
    expect(arms[0].dropout).toMatchObject({ started: 2, vanished: 2 });
    expect(intake.setAside.map(({ participant }) => participant)).toEqual(["gone", "p"]);
  });

  test.each([
    ["another session", { id: "forged", startedAt: 0 }],
    ["a later session", { id: "forged", startedAt: 99 }],
    ["the same session", { startedAt: 0 }],
  ])("is the lowest of an honest run and one from %s, until one is chosen", async (_, session) => {
    const records = await readRecords(study, [
      await earning("p", 40, session),
      await earning("p", 12, { startedAt: 50 }),
    ]);
    const { text, repeated } = await bonusList(records);
    expect(text).toBe("p,0.12\n");
    expect(repeated).toMatchObject([{ isChosen: false, runs: [{ bonus: 12 }, { bonus: 40 }] }]);

    const runs = { p: repeated[0].runs[1].id };
    expect(await bonusList(records, { runs })).toMatchObject({
      text: "p,0.40\n",
      repeated: [{ isChosen: true, counted: runs.p }],
    });
    expect((await analyse(records, { runs })).participants).toMatchObject([{ bonus: 40 }]);
    expect((await bonusList(records, { runs: { p: "stale" } })).text).toBe("p,0.12\n");
    const { participants } = await analyse(records, { exclude: { repeated: true } });
    expect(participants[0].excluded).toBe("Played more than once");
  });
});

describe("the bonus list", () => {
  test("pays what is due less what was paid, and accounts for every id", async () => {
    const files = await Promise.all([
      ...["new", "part", "done", "over", "refused", "zero"].map((id) => earning(id, 20)),
      earning("nothing", 0),
      earning("playing", 8, { rounds: 5 }),
    ]);
    const paid = Object.entries({ part: 5, done: 20, over: 24, zero: 0, stranger: 4 })
      .concat([["part", 3]])
      .map(([participant, amount]) => ({ participant, amount }));
    const list = await listOf(files, { paid, omit: ["refused"] });
    expect(list).toMatchObject({ text: "new,0.20\npart,0.12\nzero,0.20\n", total: 52 });
    expect(statuses(list)).toEqual({
      new: "listed",
      part: "listed",
      zero: "listed",
      done: "settled",
      over: "overpaid",
      refused: "omitted",
      nothing: "nothing-due",
      playing: "unfinished",
      stranger: "no-record",
    });
    expect((await listOf(files, { unfinished: true })).text).toContain("playing,0.08\n");
  });

  test("refuses a payment in dollars, where cents are meant", async () => {
    await expect(listOf([], { paid: [{ participant: "p", amount: 1.32 }] })).rejects.toMatchObject({
      field: "paid[0].amount",
    });
  });

  test.each([
    ["EUR", "p,0.32\n"],
    ["JPY", "p,32\n"],
    ["KWD", "p,0.032\n"],
    ["points", "participant,points\np,32\n"],
  ])("in %s is read back as it was written", async (currency, expected) => {
    const own = { ...study, currency };
    const { text } = await listOf([await earning("p", 32, {}, own)], {}, own);
    expect(text).toBe(expected);
    expect(await readPayments(own, text)).toEqual([{ participant: "p", amount: 32 }]);
  });

  test("names those who are only in the records, or only in the recruiter's export", async () => {
    const { column, ids } = await readRecruited(
      'Submission id,Participant id,Status,Age\n1,007,APPROVED,31\n2,"b",RETURNED,CONSENT_REVOKED\n',
    );
    expect(column).toBe("Participant id");
    const files = [await earning("007", 4), await earning("c", 4)];
    expect(await listOf(files, { recruited: ids })).toMatchObject({
      onlyInRecords: ["c"],
      onlyRecruited: ["b"],
    });
  });
});

describe("an earlier bonus list", () => {
  test.each([
    "P_A,1.32\nb,2.00\n",
    "P_A;1,32\r\nb;2\r\n",
    "Teilnehmer;Betrag (€)\nP_A;1,32\nb;2",
    "Identifiant;USD\nP_A;1,32\nb;2",
    "sep=;\nP_A;1,32\nb;2",
    "P_A\t1,32\nb\t2,0",
    '\ufeff"P_A","1,32"\n\n"b","2"\n,\n',
    "id,Bonus amount\n P_A , $1.32,\nb,2 USD",
    Buffer.from("\ufeffP_A\t1.32\r\nb\t2.00\r\n", "utf16le"),
  ])("is read from %j", async (contents) => {
    expect(await readPayments(study, contents)).toEqual([
      { participant: "P_A", amount: 132 },
      { participant: "b", amount: 200 },
    ]);
  });

  test.each([
    ["", "empty"],
    ["a,1.00\nb,1,32", "line 2"],
    ["a,1.00\nb;1,32", "line 2"],
    ["a;1.320", "line 1"],
    ["a,-1", "line 1"],
    ["participant,points\na,132", "line 1"],
    ["a,$", "line 1"],
    ["participant,score\na,12", "call the second column Amount"],
    [Buffer.from("a;4,00 \x80", "latin1"), "CSV UTF-8"],
    ['{"a": 1}', "not CSV"],
  ])("is refused for %j", async (contents, cause) => {
    await expect(readPayments(study, contents)).rejects.toMatchObject({
      code: "invalid-file",
      message: expect.stringContaining(cause),
    });
  });
});

test("a recruiter's export may be a bare list, and is asked about where it is unclear", async () => {
  expect(await readRecruited("a\nb\n")).toEqual({ column: null, ids: ["a", "b"] });
  expect((await readRecruited("My study\n\nStatus;Participant id\nok;a\n")).ids).toEqual(["a"]);
  const text = "Kennung;Dauer\na;3\n";
  const { code, choices } = await readRecruited(text).catch((error) => error);
  expect(code).toBe("open-question");
  expect((await readRecruited(text, choices[0].options)).ids).toEqual(["a"]);
});

describe("over random histories", () => {
  const BATCHES = 3;

  /** One run in one browser: the files that arrived, and what its last screen showed. */
  async function visit(rules, participant, id, random) {
    const run = await startRun(rules, { participant, deal: `${random()}` });
    const session = { id, kind: "real", state: "playing", startedAt: Math.floor(1e6 * random()) };
    const sent = [];
    const send = (state) => sent.push({ ...run.record(), session: { ...session, state } });
    const stopsAt = random() < 0.6 ? Infinity : Math.floor(8 * random());
    for (let round = 0; round < stopsAt && !run.view().done; round++) {
      if (round % 3 === 0) send("playing");
      run.act(random() < 0.7 ? "accept" : "compute", round);
    }
    const { done, bonus } = run.view();
    const hasWithdrawn = random() < 0.1;
    const state = hasWithdrawn ? "withdrawn" : done ? "complete" : "quit";
    // A checkpoint may be lost. A lost response makes a duplicate.
    const files = sent.flatMap((record) => Array(Math.floor(3 * random())).fill(record));
    if (state !== "quit" || random() < 0.5) {
      const last = sent[send(state) - 1];
      const message = { name: "message", contents: `Hi! ${await recoveryString(last)}` };
      files.push(random() < 0.2 ? message : last, ...(random() < 0.3 ? [last] : []));
    }
    return { id, files, done, bonus, hasWithdrawn, rounds: run.record().rounds.length };
  }

  test.each([1, 2, 3, 4, 5, 6])("%i, each finisher is paid once, what they saw", async (seed) => {
    const random = randomFrom(seed);
    const rules = {
      bonus: seed % 2 ? "floor-total" : "floor-each-round",
      currency: ["USD", "JPY", "points"][seed % 3],
      phases: [{ rounds: 8, accuracy: 0.75, payoff: { acceptRight: 4.5, acceptWrong: -7 } }],
    };
    const people = [];
    for (let at = 0; at < 60; at++) {
      const [id, visits] = [`p${at}`, []];
      do visits.push(await visit(rules, id, `${id}-${visits.length}`, random));
      while (random() < 0.4);
      // All that one person sends lies between two batches, but for some early checkpoints.
      const batch = Math.floor(BATCHES * random());
      const arrival = (file) =>
        file.session?.state === "playing" ? Math.floor((batch + 1) * random()) : batch;
      const files = visits.flatMap(({ files }) => files.map((file) => [arrival(file), file]));
      people.push({ id, visits, files, writesToWithdraw: random() < 0.1 && batch === 0 });
    }

    const withdrawn = people.filter((person) => person.writesToWithdraw).map(({ id }) => id);
    const paid = [];
    let records;
    for (let batch = 0; batch < BATCHES; batch++) {
      const arrived = people.flatMap(({ files }) => files.filter(([when]) => when <= batch));
      const shuffled = arrived.map(([, file]) => [random(), file]).sort(([a], [b]) => a - b);
      records = await readRecords(
        rules,
        shuffled.map(([, file]) => file),
      );
      const { text, lines } = await bonusList(records, { paid, withdrawn });
      if (lines > 0) paid.push(...(await readPayments(rules, text)));
    }

    const analysed = (await analyse(records, { withdrawn })).participants;
    for (const { id, visits, writesToWithdraw } of people) {
      const payments = paid.filter(({ participant }) => participant === id);
      const shown = visits.filter(({ done }) => done).map(({ bonus }) => bonus);
      const hasWithdrawn = writesToWithdraw || visits.some((run) => run.hasWithdrawn);
      const inFigures = analysed.find((person) => person.id === id);
      if (hasWithdrawn) expect(inFigures).toBeUndefined();
      if (shown.length > 0) {
        const due = Math.min(...shown);
        expect(payments).toEqual(due > 0 ? [{ participant: id, amount: due }] : []);
        if (!hasWithdrawn) expect(inFigures).toMatchObject({ ending: "finished", bonus: due });
      } else if (hasWithdrawn) {
        const told = visits.filter((run) => run.hasWithdrawn && run.rounds > 0);
        const total = payments.reduce((sum, { amount }) => sum + amount, 0);
        if (told.length === 1) expect(total).toBe(told[0].bonus);
      } else expect(payments).toEqual([]);
    }
    expect(paid.length).toBeGreaterThan(25);
    expect((await bonusList(records, { paid, withdrawn })).lines).toBe(0);
  });
});
