import { expect } from "vitest";

/** What a call should reject with: a code, and words in the message. */
export const refusal = (code, words = "") => ({ code, message: expect.stringContaining(words) });
