export type { ConsonanceError, ErrorCode } from "./errors.js";
export type { Cancellable } from "./pool.js";
