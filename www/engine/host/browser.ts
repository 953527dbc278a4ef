import { lazily } from "../lazily.js";
import type { Reply } from "../worker/protocol.js";
import { download, type Host } from "./host.js";

// A Blob, because a worker's script may not come from another origin, and the package may.
const workerScript = (): Promise<string> =>
  download(new URL("./worker.js", import.meta.url)).then((source) =>
    URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
  );

const workerUrl = /* @__PURE__ */ lazily(workerScript);

export const host: Host = {
  cores: () => navigator.hardwareConcurrency,
  read: download,
  later(act, ms) {
    const timer = setTimeout(act, ms);
    return () => clearTimeout(timer);
  },
  async spawn({ onReply, onDeath }) {
    const worker = new Worker(await workerUrl());
    worker.onmessage = (event: MessageEvent<Reply>) => onReply(event.data);
    worker.onerror = (event) => onDeath(event.message || "it could not be started");
    worker.onmessageerror = () => onDeath("its reply could not be read");
    return {
      send: (request, transfer = []) => worker.postMessage(request, transfer),
      setBusy: () => undefined,
      stop: () => worker.terminate(),
    };
  },
};
