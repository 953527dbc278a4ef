import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const EXPERIMENT_ID = "abc123";
const CORS = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "Content-Type" };
const PAGE = "<!doctype html><title>Sign in</title>";

const refusal = (error, status = 400) => ({ status, body: { error, message: `Mock: ${error}` } });

/** Each is given the usual handling, which stores the file, and may leave it undone. */
const ANSWERS = {
  usual: (handle) => handle(),
  queued: (handle) => (handle(), { status: 202, body: { error: null, message: "Data received." } }),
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
 */
export async function startDataPipe({ conditions = 2 } = {}) {
  const routes = {
    "/api/data/"({ experimentID, filename, data }) {
      if (!experimentID || !filename || typeof data !== "string") {
        return refusal("MISSING_PARAMETER");
      }
      if (experimentID !== EXPERIMENT_ID) return refusal("EXPERIMENT_NOT_FOUND");
      if (!("trial_type" in JSON.parse(data))) return refusal("INVALID_DATA");
      if (pipe.files.has(filename)) return refusal("FILE_EXISTS");
      pipe.files.set(filename, data);
      return { status: 201, body: { message: "Success" } };
    },
    "/api/condition/"({ experimentID }) {
      if (experimentID !== EXPERIMENT_ID) return refusal("EXPERIMENT_NOT_FOUND");
      return { status: 200, body: { condition: pipe.placesTaken++ % conditions } };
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
    requests: [],
    placesTaken: 0,
    script: [],
    otherwise: "usual",
  };
  return pipe;
}
