import { type Payoff, simulate, type Study, type StudyOutline } from "consonance";
import { formatAmount } from "../../../forms/amounts.js";

const PLAYERS = 200;

/** The payoffs, and the bonuses of simulated players in each arm. */
export async function earnings(
  game: Study,
  { arms, money }: StudyOutline,
): Promise<[string, string][]> {
  const amount = (value: number): string => formatAmount(value, money);
  const inWords = ({
    acceptRight,
    acceptWrong,
    computeRight = 0,
    computeWrong = 0,
  }: Payoff): string =>
    `Accepting the advice: ${amount(acceptRight)} if it is right, ${amount(acceptWrong)} if it is wrong. ` +
    `Computing: ${amount(computeRight)} if the advice is right, ${amount(computeWrong)} if it is wrong.`;
  const payoffs = new Set(
    arms.flatMap(({ phases }) => phases.map(({ payoff }) => inWords(payoff))),
  );
  const label = payoffs.size > 1 ? "In some rounds" : "In each round";
  const simulated = await simulate(game, { players: PLAYERS, power: false });
  return [
    ...Array.from(payoffs, (text): [string, string] => [label, text]),
    ...simulated.arms.map(({ name, meanBonus, mostBonus }): [string, string] => [
      `In the arm “${name}”`,
      `Up to ${amount(Math.ceil(mostBonus))}, with the better choice in every round. Simulated learners earn ${amount(Math.round(meanBonus))} on average; people may differ.`,
    ]),
  ];
}
