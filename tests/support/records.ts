import { startRun } from "consonance";

/** The record of someone who plays `rounds` rounds, or all of them, a second apiece. */
export async function played(
  study,
  participant,
  {
    arm = undefined,
    deal = undefined,
    rounds = Infinity,
    choose = () => "accept",
    ...session
  } = {},
) {
  const run = await startRun(study, { participant, arm, deal });
  for (let view = run.view(); !view.done && view.round <= rounds; view = run.view()) {
    run.act(choose(view), 1000 * view.round);
  }
  const state = run.view().done ? "complete" : "playing";
  return { ...run.record(), session: { id: "s1", kind: "real", state, startedAt: 1, ...session } };
}
