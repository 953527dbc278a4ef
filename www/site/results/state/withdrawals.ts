import type { BonusList, Results } from "consonance";
import { put } from "./changes.js";
import type { Change, State } from "./schema.js";

type People = Results["withdrawals"]["people"];

/** The ids and codes for the engine's option `withdrawn`. */
export const withdrawnIn = ({ withdrawn }: State): string[] => [
  ...new Set(withdrawn.flatMap(({ entry, participant = entry }) => [entry, participant])),
];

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
