import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const EXPERIMENT_ID = "abc123";
const CORS = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Content-Type" };
const PAGE = "<!doctype html><title>Sign in</title>";

const RETRY_HOURS = 31;
const RETENTION_HOURS = 7 * 24;

const refusal = (error, status = 400) => ({ status, body: { error, message: `Mock: ${error}` } });

const QUEUED = { status: 202, body: { error: null, message: "Mock: queued" } };

/** Each is given the usual handling, which stores the file, and may leave it undone. */
const ANSWERS = {
  usual: (handle) => handle(),
  queued: (handle) => (handle(), QUEUED),
  lost: (handle) => (handle(), null),
  dropped: () => null,
  silent: () => new Promise(() => {}),
  500: () => refusal("DATA_PERSIST_ERROR", 500),
  504: () => ({ status: 504, body: "upstream request timeout" }),
  page: () => ({ status: 200, body: PAGE }),
  redirect: () => ({ status: 302, headers: { Location: "/login" }, body: "" }),
};

/**
 * A mock of DataPipe, and of a plain endpoint, on loopback. It closes when the test ends.
 *
 * `script` holds the answers to the coming requests, and `otherwise` the answer to all others.
 * An answer is a key of `ANSWERS`, one of DataPipe's error codes, `{ status, body }`, or a
 * promise of one of these, which holds the request until it resolves.
 *
 * `settings` are the dashboard's: `conditions`, `assignsConditions`, `metadata`, `sessionLimit`,
 * and `providerIsUp`. Change them with `configure`, and move time on with `passHours`.
 */
export async function startDataPipe(settings = {}) {
  const dashboard = {
    conditions: 2,
    assignsConditions: true,
    metadata: false,
    sessionLimit: Infinity,
    providerIsUp: true,
    ...settings,
  };
  let [sessions, counter, hours] = [0, 0, 0];
  const queuedAt = new Map();
  const enqueue = (filename, data) => {
    pipe.queue.set(filename, data);
    queuedAt.set(filename, hours);
  };
  const store = (filename, data) =>
    pipe.files.set(dashboard.metadata ? `data/raw/${filename}` : filename, data);

  const routes = {
    "/api/data/"({ experimentID, filename, data }) {
      if (!experimentID || !filename || typeof data !== "string") {
        return refusal("MISSING_PARAMETER");
      }
      if (experimentID !== EXPERIMENT_ID) return refusal("EXPERIMENT_NOT_FOUND");
      if (sessions >= dashboard.sessionLimit) return refusal("SESSION_LIMIT_REACHED");
      const trials = JSON.parse(data);
      if (![trials].flat().some((trial) => "trial_type" in trial)) return refusal("INVALID_DATA");
      if (pipe.files.has(filename) || pipe.queue.has(filename)) return refusal("FILE_EXISTS");
      sessions++;
      if (dashboard.metadata && !Array.isArray(trials)) {
        enqueue(filename, data);
        return refusal("METADATA_ERROR");
      }
      if (!dashboard.providerIsUp) return (enqueue(filename, data), QUEUED);
      store(filename, data);
      return { status: 201, body: { message: "Success" } };
    },
    "/api/condition/"({ experimentID }) {
      if (experimentID !== EXPERIMENT_ID) return refusal("EXPERIMENT_NOT_FOUND");
      if (!dashboard.assignsConditions) return refusal("CONDITION_ASSIGNMENT_NOT_ACTIVE");
      const condition = counter;
      counter = (counter + 1) % dashboard.conditions;
      pipe.placesTaken++;
      return { status: 200, body: { message: "Success", condition } };
    },
    "/endpoint"(record) {
      pipe.files.set(`${pipe.files.size}.json`, JSON.stringify(record));
      return { status: 200, body: "ok" };
    },
  };

  async function answer(request) {
    if (request.method === "OPTIONS") return { status: 204, body: "" };
    if (request.method !== "POST" || !routes[request.url]) return { status: 200, body: PAGE };
    const body = JSON.parse(await text(request));
    pipe.requests.push({ path: request.url, headers: request.headers, body });
    const planned = await (pipe.script.shift() ?? pipe.otherwise);
    if (typeof planned === "object") return planned;
    return ANSWERS[planned] ? ANSWERS[planned](() => routes[request.url](body)) : refusal(planned);
  }

  const server = createServer(async (request, response) => {
    const reply = await answer(request);
    if (!reply) return request.socket.destroy();
    // On a connection that was kept alive, Chromium would itself resend after a lost response.
    response.writeHead(reply.status, { ...CORS, Connection: "close", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const url = `http://127.0.0.1:${server.address().port}`;
  const pipe = {
    url,
    experimentId: EXPERIMENT_ID,
    /** Entries for a study's `destinations`. */
    destination: { kind: "datapipe", url, experimentId: EXPERIMENT_ID },
    endpoint: { kind: "endpoint", url: `${url}/endpoint` },
    /** The text of each stored file, by name. */
    files: new Map(),
    records: () => [...pipe.files.values()].map((file) => JSON.parse(file)),
    /** The files that DataPipe holds itself, which only its dashboard offers. */
    queue: new Map(),
    configure(changes) {
      if ("metadata" in changes && sessions > 0) throw new Error("The metadata switch is locked.");
      Object.assign(dashboard, changes);
    },
    passHours(count) {
      for (const [filename, data] of pipe.queue) {
        const age = hours - queuedAt.get(filename);
        const isStored = dashboard.providerIsUp && age < RETRY_HOURS;
        if (isStored) store(filename, data);
        if (isStored || age + count >= RETENTION_HOURS) pipe.queue.delete(filename);
      }
      hours += count;
    },
    requests: [],
    placesTaken: 0,
    script: [],
    otherwise: "usual",
  };
  return pipe;
}
