import { type Destination, type RunRecord, sendRecord } from "consonance";

/** A checkpoint's number of rounds, or the record that ends a visit. */
export type Milestone = number | "last";

/** Sends each milestone to every destination, and never again to one that has acknowledged it. */
export class Outbox {
  readonly #underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly destinations: Destination[],
    private readonly receipts: Milestone[][],
    private readonly onReceipt: () => void,
  ) {}

  get hasUploads(): boolean {
    return this.destinations.some(({ kind }) => kind !== "download");
  }

  /** Whether some destination has acknowledged the last record. */
  get isSafe(): boolean {
    return this.receipts.flat().includes("last");
  }

  /** Resolves when every destination has answered or been given up. It never rejects. */
  async send(record: RunRecord, milestone: Milestone): Promise<void> {
    const sendTo = async (destination: Destination, at: number): Promise<void> => {
      const receipts = (this.receipts[at] ??= []);
      if (destination.kind === "download" || receipts.includes(milestone)) return;
      const job = `${at} ${milestone}`;
      const acknowledge = (): void => {
        receipts.push(milestone);
        this.onReceipt();
      };
      const sending =
        this.#underWay.get(job) ?? sendRecord(destination, record).then(acknowledge, console.warn);
      this.#underWay.set(job, sending);
      await sending;
      this.#underWay.delete(job);
    };
    await Promise.all(this.destinations.map(sendTo));
  }
}
