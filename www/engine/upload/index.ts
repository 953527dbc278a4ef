export type { UploadError, UploadReason } from "./faults.js";
export {
  nextCondition,
  type Receipt,
  recordFileName,
  type SendOptions,
  sendRecord,
} from "./send.js";
export { testDestination, type TestReceipt } from "./test.js";
