import { recoverRecord, recoveryString } from "consonance";
import type { Pasted } from "./state/schema.js";

/** Matches just before each recovery string. The digits are its version. */
const STRING_START = /(?=CAJA\d+:)/;

export const holdsRecoveryString = (text: string): boolean => STRING_START.test(text);

export interface Recovered {
  /** Only the strings, without the messages around them. */
  found: Pasted[];
  refused: { text: string; error: unknown }[];
}

/** Checks each recovery string in some pasted messages against the study. */
export async function recoverAll(study: string, messages: string): Promise<Recovered> {
  const pieces = messages.split(STRING_START).filter(holdsRecoveryString);
  const recovered: Recovered = { found: [], refused: [] };
  // Where there is none, the engine says so.
  for (const text of pieces.length ? pieces : [messages]) {
    try {
      const record = await recoverRecord(study, text);
      recovered.found.push({
        participant: record.participant,
        recoveryString: await recoveryString(record),
      });
    } catch (error) {
      recovered.refused.push({ text, error });
    }
  }
  return recovered;
}
