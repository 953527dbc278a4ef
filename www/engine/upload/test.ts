import { failure } from "../errors.js";
import {
  type Destination,
  outlineStudy,
  readStudy,
  skipRound,
  startRun,
  type StudyFile,
} from "../game.js";
import type { JsonSource } from "../sources.js";
import { excerpt, reasonFor, uploadError } from "./faults.js";
import { deliver, randomName, type Receipt, type SendOptions, takeCondition } from "./send.js";

export interface TestReceipt extends Receipt {
  status: number;
  /** The start of the body, which is the server's own text: never show it as HTML. */
  reply: string;
  /** How many conditions DataPipe's counter has. `null` if it assigns no arms. */
  conditions: number | null;
}

/**
 * DataPipe does not say how many conditions it has, so this counts them. One turn of the counter
 * would not tell a larger one apart, and two whole turns leave it where it was.
 */
async function checkCounter(
  destination: Destination,
  arms: number,
  options: SendOptions,
): Promise<void> {
  let conditions = 0;
  for (let left = 2 * arms; left > 0; left--) {
    const { condition, reply } = await takeCondition(destination, options);
    conditions = Math.max(conditions, condition + 1);
    if (conditions > arms || (left === 1 && conditions < arms)) {
      const found = conditions > arms ? "more" : "fewer";
      const happened = `has ${found} conditions than the study's ${arms} arms`;
      const error = uploadError("counter-size", reply, happened);
      throw Object.assign(error, { arms, conditions });
    }
  }
}

/**
 * Proves one of a study's destinations with a record that is marked as a test, and DataPipe's
 * counter if that assigns the arms. It rejects with an `UploadError` that says what to mend.
 */
export async function testDestination(
  study: JsonSource<StudyFile>,
  index: number,
  options: SendOptions = {},
): Promise<TestReceipt> {
  const destination = (await readStudy(study)).destinations[index];
  if (!destination) {
    throw failure("invalid-option", `The study has no destination ${index}.`, { field: "index" });
  }
  const run = await startRun(study, { participant: "test" });
  // Played out, so that a limit on a request's size shows now.
  while (!run.view().done) skipRound(run);
  const id = `test-${randomName()}`;
  const session = { id, kind: "test", state: "complete", startedAt: Date.now() } as const;
  const record = { ...run.record(), session };
  const { receipt, reply } = await deliver(destination, record, {
    retryAfterMs: [1000],
    ...options,
  });
  // An error after which the file is kept will do for a participant, but is a fault to mend now.
  if (reply.status >= 400) throw uploadError(reasonFor(destination, reply), reply);

  const arms = (await outlineStudy(study)).arms.length;
  const hasCounter = destination.kind === "datapipe" && destination.assignsArms && arms > 1;
  if (hasCounter) await checkCounter(destination, arms, options);
  return {
    ...receipt,
    status: reply.status,
    reply: excerpt(reply),
    conditions: hasCounter ? arms : null,
  };
}
