import { batchKey, isSame, paymentKey, put, remove } from "./changes.js";
import type { Batch, Change, Payment, State } from "./schema.js";

export type Line = Omit<Payment, "occurrence">;

const lineKey = ({ participant, amount }: Line): string => `${amount} ${participant}`;

/** Each payment once, however many of the paid lists hold it. */
export function paymentsIn({ batches }: State): Payment[] {
  const lines = batches.filter(({ isPaid }) => isPaid).flatMap(({ lines }) => lines);
  return [...new Map(lines.map((line) => [paymentKey(line), line])).values()];
}

export const totalOf = (lines: Line[]): number =>
  lines.reduce((sum, { amount }) => sum + amount, 0);

/** Lines as payments that come after the `earlier` ones. */
export function numbered(lines: Line[], earlier: Payment[]): Payment[] {
  const last = new Map<string, number>();
  for (const payment of earlier) {
    last.set(lineKey(payment), Math.max(payment.occurrence, last.get(lineKey(payment)) ?? 0));
  }
  return lines
    .filter(({ amount }) => amount > 0)
    .map(({ participant, amount }) => {
      const key = lineKey({ participant, amount });
      const occurrence = (last.get(key) ?? 0) + 1;
      last.set(key, occurrence);
      return { participant, amount, occurrence };
    });
}

export const newBatch = (name: string, lines: Payment[], isPaid: boolean): Batch => ({
  name,
  addedAt: new Date().toISOString(),
  isPaid,
  lines,
});

/** The downloaded lists that are not marked as paid, but for the one with these lines. */
export const otherUnpaid = ({ batches }: State, batch: Batch): Batch[] =>
  batches.filter((other) => !other.isPaid && batchKey(other) !== batchKey(batch));

/**
 * Notes a download that was worked out from `paid`. It does nothing if another tab has since paid
 * or downloaded a list, because the two lists could pay the same bonus.
 */
export const noteDownload =
  (batch: Batch, paid: Payment[]): Change =>
  (state) =>
    isSame(paymentsIn(state), paid) && otherUnpaid(state, batch).length === 0
      ? put("batches", [batch])(state)
      : state;

export const isAwaitingPayment = ({ batches }: State, batch: Batch): boolean =>
  batches.some((other) => !other.isPaid && batchKey(other) === batchKey(batch));

export const markPaid = (batch: Batch, isPaid: boolean): Change =>
  put("batches", [{ ...batch, isPaid }]);

/** Forgets a download, unless another tab has marked it as paid. */
export const discard =
  (batch: Batch): Change =>
  (state) =>
    isAwaitingPayment(state, batch) ? remove("batches", [batch])(state) : state;

/** Splits a list into the payments that are counted already (the same id and amount) and new ones. */
export function sortLines(state: State, lines: Line[]): { known: Payment[]; added: Payment[] } {
  const paid = paymentsIn(state);
  const unclaimed = new Map<string, Payment[]>();
  for (const payment of paid) {
    unclaimed.set(lineKey(payment), [...(unclaimed.get(lineKey(payment)) ?? []), payment]);
  }
  const [known, rest]: [Payment[], Line[]] = [[], []];
  for (const line of lines) {
    const match = unclaimed.get(lineKey(line))?.shift();
    if (match) known.push(match);
    else rest.push(line);
  }
  return { known, added: numbered(rest, paid) };
}

/** Counts a list that the researcher has paid. Lines that are counted already add nothing. */
export function addPaidList(name: string, lines: Line[]): Change {
  // Dated here, so that the change gives the same batch each time that it is applied.
  const dated = newBatch(name, [], true);
  const contents = ({ lines }: Batch): string[] => lines.map(lineKey).sort();
  return (state) => {
    const { known, added } = sortLines(state, lines);
    if (added.length === 0) return state;
    const batch = { ...dated, lines: [...known, ...added] };
    const downloaded = state.batches.find(
      (other) => !other.isPaid && isSame(contents(other), contents(batch)),
    );
    return markPaid(downloaded ?? batch, true)(state);
  };
}

/** Counts lines as further payments, even where they repeat earlier ones. */
export const addFurtherPayments = (state: State, name: string, lines: Line[]): Change =>
  put("batches", [newBatch(name, numbered(lines, paymentsIn(state)), true)]);
