import * as game from "./glue/game.js";
import { compile } from "./compile.js";
import { lazily } from "./lazily.js";

/** The exports of the small wasm file, which holds the game and runs on the caller's thread. */
export const player = /* @__PURE__ */ lazily(async () => {
  await game.default({ module_or_path: compile(new URL("./game.wasm", import.meta.url)) });
  return game;
});
