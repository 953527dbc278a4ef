import { outlineStudy, type Study, type StudyOutline } from "consonance";
import type { Money } from "../../messages/money.js";
import type { TaskDesign } from "../../tasks/design.js";
import { type Fault, faultsOf, gameOf } from "./faults.js";

/** What the engine makes of one version of the draft. */
export interface Review {
  study: Study;
  faults: Fault[];
  money: Money;
  game: string;
  /** Unset if the game is impossible. */
  outline?: StudyOutline<unknown>;
}

/** For amounts until the currency is known, or if the engine refuses it. */
export const BARE_NUMBERS: Money = { currency: "points", decimals: 0 };

export const gameText = (study: Study): string => JSON.stringify(gameOf(study));

/** `last` saves outlining a game that has not changed. */
export async function review(design: TaskDesign, study: Study, last?: Review): Promise<Review> {
  const [faults, game] = [await faultsOf(design, study), gameText(study)];
  if (game === last?.game) return { ...last, study, faults };
  // The faults say why an outline is refused.
  const outlineOf = (
    file: string | Pick<Study, "currency">,
  ): Promise<StudyOutline<unknown> | undefined> =>
    outlineStudy<unknown>(file).catch(() => undefined);
  const outline = await outlineOf(game);
  const { money = BARE_NUMBERS } = outline ?? (await outlineOf({ currency: study.currency })) ?? {};
  return { study, faults, money, game, outline };
}
