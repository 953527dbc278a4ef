// The order in which cases of one kind are stepped through: those on which the two models differ
// most come first. Each question takes one pass, since sorting a million rows would stall the page.
import { CASE_NAMES, type Counts } from "consonance";
import type { Update } from "consonance/elements";

type Scored = Update["scored"];

/** Below 0 if the one row comes before the other. */
function orderOf({ old, new: updated }: Scored): (one: number, other: number) => number {
  const gap = (row: number): number => Math.abs((updated[row] ?? 0) - (old[row] ?? 0));
  return (one, other) => gap(other) - gap(one) || one - other;
}

/** The first row of a kind in one direction, beyond the row `from` if that is given. */
export function firstOf(
  scored: Scored,
  kind: keyof Counts,
  direction: 1 | -1 = 1,
  from?: number,
): number | undefined {
  const [{ cases }, code, order] = [scored, CASE_NAMES.indexOf(kind), orderOf(scored)];
  let first: number | undefined;
  for (let row = 0; row < cases.length; row++) {
    if (cases[row] !== code || (from !== undefined && direction * order(from, row) >= 0)) continue;
    if (first === undefined || direction * order(row, first) < 0) first = row;
  }
  return first;
}

/** How many rows of its own kind come before this one. */
export function placeOf(scored: Scored, row: number): number {
  const [{ cases }, order] = [scored, orderOf(scored)];
  let place = 0;
  for (let other = 0; other < cases.length; other++) {
    if (cases[other] === cases[row] && order(other, row) < 0) place++;
  }
  return place;
}
