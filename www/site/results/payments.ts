import { csvParseRows } from "d3-dsv";

/** Whom the bonus list leaves out. The analysis's exclusions have no part in it. */
export interface Payments {
  /** The ids that are ticked "Do not pay". */
  refused: string[];
  /** Bonus lists that have been paid. */
  earlier: EarlierList[];
}

export interface EarlierList {
  name: string;
  ids: string[];
}

export const PAY_ALL: Payments = { refused: [], earlier: [] };

const MOST_LIST_BYTES = 20 << 20;

export const paidEarlier = ({ earlier }: Payments): Set<string> =>
  new Set(earlier.flatMap(({ ids }) => ids));

/** Strict, because the wrong file, read as an empty list, would have everyone paid again. */
export async function readEarlierList(file: File): Promise<EarlierList> {
  const refusal = (why: string): Error => new Error(`${file.name} is not a bonus list: ${why}.`);
  if (file.size > MOST_LIST_BYTES) throw refusal("it is too large");
  const rows = csvParseRows(await file.text()).map((row) => row.map((cell) => cell.trim()));
  const ids = rows.flatMap(([id = "", amount = "", ...rest], at) => {
    if (!id && !amount && !rest.length) return [];
    if (id && /^\d+(\.\d+)?$/.test(amount) && !rest.length) return [id];
    throw refusal(`line ${at + 1} is not an id, a comma and an amount`);
  });
  if (ids.length === 0) throw refusal("it is empty");
  return { name: file.name, ids };
}
