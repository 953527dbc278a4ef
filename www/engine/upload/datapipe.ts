import type { Destination } from "../game.js";
import type { Reply } from "./request.js";

const PUBLIC_SERVER = "https://pipe.jspsych.org";

export const dataPipeUrl = ({ url }: Destination, path: "data" | "condition"): string =>
  `${(url || PUBLIC_SERVER).replace(/\/+$/, "")}/api/${path}/`;

/** The fields of DataPipe's replies. Another server at that address may give anything. */
export const dataPipeFields = ({ json }: Reply): { error?: unknown; condition?: unknown } =>
  Object(json) as object;
