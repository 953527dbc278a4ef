import { nextCondition, replay, sendRecord, startRun, testDestination } from "consonance";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startDataPipe } from "../support/datapipe.js";
import { refusal } from "../support/errors.js";

const run = await startRun({}, { participant: "secret-id" });
run.act("accept", 10);
const session = { id: "s1", kind: "real", state: "quit", startedAt: 0 };
const record = { ...run.record(), session };
const NAME = "s1-1-quit.json";
const QUICKLY = { retryAfterMs: [0, 0, 0] };

async function scripted(...script) {
  return Object.assign(await startDataPipe(), { script });
}
const names = (pipe) => pipe.requests.map(({ body }) => (body.filename === NAME ? "same" : "new"));

describe("DataPipe", () => {
  test("is sent the record under a name without the participant's id", async () => {
    const pipe = await scripted();
    expect(await sendRecord(pipe.destination, record)).toEqual({ fileName: NAME, queued: false });
    expect([...pipe.files]).toEqual([[NAME, JSON.stringify(record)]]);
  });

  test.each([
    [["queued"], ["same"]],
    [["FILE_EXISTS"], ["same", "new"]],
    [["OSF_FILE_EXISTS"], ["same", "new"]],
    [[500, 504, "dropped"], Array(4).fill("same")],
    [["lost"], ["same", "same", "new"]],
  ])("takes the record after %j", async (script, tried) => {
    const pipe = await scripted(...script);
    const receipt = await sendRecord(pipe.destination, record, QUICKLY);
    expect(names(pipe)).toEqual(tried);
    expect(receipt.queued).toBe(script[0] === "queued");
    expect(JSON.parse(pipe.files.get(receipt.fileName))).toEqual(record);
  });

  test.each([
    ["DATA_COLLECTION_NOT_ACTIVE", 1, "refused", "Enable data collection"],
    ["SESSION_LIMIT_REACHED", 1, "refused", "session limit"],
    ["INVALID_DATA", 1, "refused", "trial_type"],
    ["EXPERIMENT_NOT_FOUND", 1, "refused", "id again"],
    ["PROVIDER_TOKEN_EXPIRED", 1, "refused", "Mock: PROVIDER_TOKEN_EXPIRED"],
    ["FILE_EXISTS", 2, "refused", "FILE_EXISTS"],
    ["page", 1, "refused", "web page"],
    ["redirect", 1, "refused", "login"],
    [{ status: 200, body: {} }, 1, "refused", "answered 200"],
    [500, 4, "unavailable", "answered 500"],
    [504, 4, "unavailable", "answered 504"],
    ["dropped", 4, "unavailable", "Check your connection and the server's address"],
  ])("always answering %j is given up after %i tries", async (otherwise, tries, code, words) => {
    const pipe = Object.assign(await startDataPipe(), { otherwise });
    const sending = sendRecord(pipe.destination, record, QUICKLY);
    await expect(sending).rejects.toMatchObject(refusal(code, words));
    expect(pipe.requests).toHaveLength(tries);
  });

  test("at its public address blames the connection, since no address was typed", async () => {
    const offline = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("offline"));
    onTestFinished(() => offline.mockRestore());
    const sending = sendRecord({ kind: "datapipe", experimentId: "x" }, record, QUICKLY);
    await expect(sending).rejects.toThrow("Check your connection, and try again.");
  });

  test("that stays silent is timed out", async () => {
    const pipe = Object.assign(await startDataPipe(), { otherwise: "silent" });
    const sending = sendRecord(pipe.destination, record, { retryAfterMs: [0], timeoutMs: 20 });
    await expect(sending).rejects.toMatchObject(refusal("unavailable", "took too long"));
  });

  test.each(["silent", 500])("can be cancelled while waiting on %s", async (answer) => {
    const pipe = await scripted(answer);
    const control = new AbortController();
    const options = { signal: control.signal, retryAfterMs: [600_000] };
    const sending = sendRecord(pipe.destination, record, options);
    await expect.poll(() => pipe.requests.length).toBe(1);
    control.abort();
    await expect(sending).rejects.toMatchObject({ code: "cancelled" });
    expect(pipe.requests).toHaveLength(1);
  });

  test("counts round, and is never asked again for an answer that was lost", async () => {
    const pipe = await scripted("usual", "lost");
    expect(await nextCondition(pipe.destination)).toBe(0);
    await expect(nextCondition(pipe.destination)).rejects.toMatchObject({ code: "unavailable" });
    expect([await nextCondition(pipe.destination), pipe.placesTaken]).toEqual([0, 3]);
  });
});

describe("an endpoint", () => {
  test("that does not answer may be refusing other sites", async () => {
    const sending = sendRecord((await scripted("dropped")).endpoint, record, { retryAfterMs: [] });
    await expect(sending).rejects.toMatchObject(refusal("unavailable", "CORS"));
  });

  test("is sent the record itself, and again after an error", async () => {
    const pipe = await scripted(500);
    await sendRecord(pipe.endpoint, record, QUICKLY);
    expect(pipe.records()).toEqual([record]);
  });

  test.each(["page", "redirect", { status: 403, body: "" }, { status: 200, body: { error: "x" } }])(
    "that answers %j has not taken it",
    async (answer) => {
      const { endpoint } = await scripted(answer);
      await expect(sendRecord(endpoint, record)).rejects.toMatchObject({ code: "refused" });
    },
  );
});

describe("a test upload", () => {
  test("is a sound record that is marked as a test, and takes no place", async () => {
    const pipe = await startDataPipe();
    const study = { destinations: [{ ...pipe.destination, assignsArms: true }] };
    await testDestination(study, 0);
    await testDestination(study, 0);
    expect(pipe.records().map(({ session }) => session.kind)).toEqual(["test", "test"]);
    expect([(await replay(study, pipe.records()[0])).done, pipe.placesTaken]).toEqual([true, 0]);
  });

  test("says what to mend", async () => {
    const { destination } = await startDataPipe();
    const study = { destinations: [{ ...destination, experimentId: "x" }, { kind: "download" }] };
    await expect(testDestination(study, 0)).rejects.toMatchObject(refusal("refused", "id again"));
    await expect(testDestination(study, 1)).rejects.toMatchObject({ field: "destination" });
    await expect(testDestination(study, 2)).rejects.toMatchObject({ field: "index" });
  });
});
