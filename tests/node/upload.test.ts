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
    ["PROVIDER_TOKEN_EXPIRED", 1, "refused", "storage provider"],
    ["FILE_EXISTS", 2, "refused", "FILE_EXISTS"],
    ["page", 1, "refused", "web page"],
    [{ status: 201, body: "<b>Warning</b>" }, 1, "refused", "web page"],
    ["redirect", 1, "refused", "login"],
    [{ status: 200, body: {} }, 1, "refused", "answered 200"],
    [500, 4, "unavailable", "answered 500"],
    [504, 4, "unavailable", "answered 504"],
    ["dropped", 4, "unavailable", "Check your connection and the address"],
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

  test.each([
    [400, "refused", "bad-request", "reply may say why"],
    [401, "refused", "unauthorized", "no login"],
    [403, "refused", "unauthorized", "no login"],
    [404, "refused", "not-found", "spelling"],
    [405, "refused", "wrong-method", "no POST"],
    [413, "refused", "too-large", "size"],
    [415, "refused", "wrong-type", "application/json"],
    [429, "unavailable", "rate-limited", "rate limit"],
    [500, "unavailable", "server-error", "its log"],
    [503, "unavailable", "server-error", "later"],
  ])("that answers %i gets advice that fits", async (status, code, reason, words) => {
    const reply = "<h1>The server's own page</h1>";
    const { endpoint } = await scripted({ status, body: reply });
    await expect(sendRecord(endpoint, record, { retryAfterMs: [] })).rejects.toMatchObject({
      ...refusal(code, words),
      ...{ reason, status, reply, url: endpoint.url },
    });
  });

  test("that redirects is not followed", async () => {
    const pipe = await scripted("redirect");
    await expect(sendRecord(pipe.endpoint, record)).rejects.toMatchObject({ reason: "redirect" });
    expect(pipe.requests).toHaveLength(1);
  });

  test("has not kept a record just because it answers as DataPipe would", async () => {
    const { endpoint } = await scripted("METADATA_ERROR");
    await expect(sendRecord(endpoint, record)).rejects.toMatchObject({ reason: "bad-request" });
  });
});

describe("the body of a 200", () => {
  const PHP = "file_put_contents(data/1.json): Failed to open stream in /srv/save.php on line 3";
  const RECEIPTS = [
    ...["", " \n", "ok", "OK\n", "Saved 1 file.", "Data saved without errors", "Gespeichert"],
    ...["true", "1", "5120", "null", '"ok"', "{}", "[]", '\uFEFF{"ok":true}'],
    { success: true, error: null, errors: [], message: "Not yet processed" },
    { status: "success", errors: {}, error: false },
    { status: 0, code: 200, errno: 0, error: "" },
    { result: "success", row: 500 },
    { result: 512, data: [0, 1] },
    { id: 404, failed: 0, data: { name: "error.json" } },
    { data: JSON.stringify({ text: "Marvin is not right" }), json: record },
  ];
  const FAULTS = {
    html: [
      `<br />\n<b>Warning</b>:  ${PHP}<br />`,
      `<br />\n<b>Notice</b>: x<br />\n{"success":true}`,
      `{"success":true}<br /><b>Deprecated</b>: x`,
      "<!-- portal -->\n<html><body>Welcome</body></html>",
      '<form action="/session"><input name="user"></form>',
      "<?php echo 1;",
      "<p>ok</p>",
    ],
    "reported-failure": [
      ...[`Warning: ${PHP}`, `\nNotice: x\n{"ok":true}`, `{"ok":true}\nPHP Fatal error: x`],
      ...["Error", "FAILED", "Could not save", "Can't write", "Access denied", "Please log in"],
      ...["TypeError: x", "write_error", "false", "False", "0", "-1", '"error"', "[false]"],
      ...[false, "false", 0, null].map((success) => ({ success })),
      ...["error", "FAIL", "not_found", false, 500, "403", -1].map((status) => ({ status })),
      ...["x", true, 1, {}, { code: 7 }].map((error) => ({ error })),
      ...[{ ok: false }, { Success: false }, { is_saved: false }, { result: "error" }],
      ...[{ errors: ["x"] }, { errors: { name: "x" } }, { errorMessage: "x" }, { error_code: 7 }],
      ...[{ statusCode: 500 }, { message: "Unable to write" }, { success: true, error: "x" }],
      ...[{ data: { success: false } }, [{ ok: true }, { ok: false }]],
    ],
    "unclear-reply": ["Welcome to our network. ".repeat(20), '{"success":tr', 'x{"ok":true}'],
  };

  test.each(RECEIPTS.map((body) => [body]))("%j is a receipt", async (body) => {
    // PHP calls all that it prints HTML.
    const { endpoint } = await scripted({
      status: 200,
      body,
      headers: { "Content-Type": "text/html" },
    });
    expect(await sendRecord(endpoint, record)).toEqual({ fileName: NAME, queued: false });
  });

  test.each(
    Object.entries(FAULTS).flatMap(([reason, bodies]) => bodies.map((body) => [body, reason])),
  )("%j is refused as %s", async (body, reason) => {
    const { endpoint } = await scripted({ status: 200, body });
    await expect(sendRecord(endpoint, record)).rejects.toMatchObject({ code: "refused", reason });
  });

  test("is no receipt with a PHP warning anywhere in a good one", async () => {
    const pipe = await startDataPipe();
    for (const receipt of ["ok", "[]", '{"ok":true}']) {
      for (const warning of [`\nWarning: ${PHP}\n`, `<br />\n<b>Warning</b>: ${PHP}<br />\n`]) {
        for (let at = 0; at <= receipt.length; at++) {
          pipe.otherwise = {
            status: 200,
            body: receipt.slice(0, at) + warning + receipt.slice(at),
          };
          await expect(sendRecord(pipe.endpoint, record)).rejects.toMatchObject({
            code: "refused",
          });
        }
      }
    }
  });
});

describe("a test upload", () => {
  test("is a sound record that is marked as a test, and takes no place for a single arm", async () => {
    const pipe = await startDataPipe();
    const study = { destinations: [{ ...pipe.destination, assignsArms: true }] };
    await testDestination(study, 0);
    await testDestination(study, 0);
    expect(pipe.records().map(({ session }) => session.kind)).toEqual(["test", "test"]);
    expect([(await replay(study, pipe.records()[0])).done, pipe.placesTaken]).toEqual([true, 0]);
  });

  test("gives the start of the reply, whether or not it passes", async () => {
    const pipe = await scripted("usual", { status: 200, body: "<p>".repeat(1000) });
    const study = { destinations: [pipe.endpoint] };
    expect(await testDestination(study, 0)).toMatchObject({
      status: 200,
      reply: "ok",
      conditions: null,
    });
    await expect(testDestination(study, 0)).rejects.toMatchObject({
      reply: "<p>".repeat(1000).slice(0, 1000),
    });
  });

  test("says what to mend", async () => {
    const { destination } = await startDataPipe();
    const study = { destinations: [{ ...destination, experimentId: "x" }, { kind: "download" }] };
    await expect(testDestination(study, 0)).rejects.toMatchObject(refusal("refused", "id again"));
    await expect(testDestination(study, 1)).rejects.toMatchObject({ field: "destination" });
    await expect(testDestination(study, 2)).rejects.toMatchObject({ field: "index" });
  });
});
