import type { BonusList, Results } from "consonance";
import { pathOf } from "./sort-files.js";
import { add, inTurn, isSame, remove } from "./state/changes.js";
import { noteMatches, paidAmong, withdrawnIn } from "./state/withdrawals.js";
import type { OpenStudy } from "./workspace.js";

/**
 * Brings the state in line with an analysis. It notes the files and the withdrawals, and erases the
 * pasted strings of the withdrawn once they are paid. If either is undone, the strings come back.
 */
export function keepUp(
  open: OpenStudy,
  files: File[],
  { withdrawals, intake }: Results,
  list: BonusList,
): void {
  const { store, erased } = open;
  const paid = paidAmong(withdrawals.people, list);
  const toErase = store.state.pasted.filter(({ participant }) => paid.has(participant));
  // Someone who is not in this analysis, which may be of another kind of record, stays erased.
  const listed = new Set(withdrawnIn(store.state));
  const present = new Set(withdrawals.people.map(({ participant }) => participant));
  const toRestore = erased.filter(({ participant }) =>
    present.has(participant) ? !paid.has(participant) : !listed.has(participant),
  );
  open.erased = [...erased.filter((item) => !toRestore.includes(item)), ...toErase];

  // Nobody should be asked to bring back a file that is useless, or that they were told to delete.
  const unwanted = [
    ...intake.rejected.map(({ file }) => file),
    ...withdrawals.people
      .filter(({ participant }) => paid.has(participant))
      .flatMap(({ files }) =>
        files.filter(({ record }) => record === null).map(({ file }) => file),
      ),
  ];
  const change = inTurn(
    noteMatches(withdrawals.people),
    remove("pasted", toErase),
    add("pasted", toRestore),
    add("files", intake.sound > 0 ? files.map(pathOf) : []),
    remove("files", unwanted),
  );
  if (!isSame(change(store.state), store.state)) void store.change(change);
}
