import type { BonusList, Results } from "consonance";
import { put } from "./changes.js";
import type { Change, State } from "./schema.js";

type People = Results["withdrawals"]["people"];

/** The ids and codes for the engine's option `withdrawn`. */
export const withdrawnIn = ({ withdrawn }: State): string[] => [
  ...new Set(withdrawn.flatMap(({ entry, participant = entry }) => [entry, participant])),
];

/** Whether an id is withdrawn, also once its records are deleted. Case and spaces do not matter. */
export function isWithdrawnIn(state: State): (id: string) => boolean {
  const plain = (id: string): string => id.replace(/\s/g, "").toLowerCase();
  const matched = new Set(state.withdrawn.map(({ participant }) => participant));
  const typed = new Set(
    state.withdrawn.flatMap(({ entry, participant }) => (participant ? [] : [plain(entry)])),
  );
  return (id) => matched.has(id) || typed.has(plain(id));
}

/** Notes whom each entry matched, and adds those who withdrew on the study's own page. */
export const noteMatches =
  (people: People): Change =>
  (state) => {
    const entries = new Set(state.withdrawn.map(({ entry }) => entry));
    const matches = people.flatMap(({ participant, named }) =>
      (named.length ? named.filter((entry) => entries.has(entry)) : [participant]).map((entry) => ({
        entry,
        participant,
      })),
    );
    return put("withdrawn", matches)(state);
  };

/** Those of the withdrawn whose records are no longer needed to pay them. */
export function paidAmong(people: People, { accounts }: BonusList): Set<string> {
  const withdrawn = new Set(people.map(({ participant }) => participant));
  return new Set(
    accounts
      .filter(({ participant, due, paid }) => withdrawn.has(participant) && paid >= due)
      .map(({ participant }) => participant),
  );
}
