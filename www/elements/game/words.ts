import type { Feedback, Literal, View } from "../../engine/index.js";
import type { GameContext, GameWords } from "./context.js";
import { type GameObject, isAspect, isBuiltIn } from "./drawing.js";

/** A feature and its value as a participant reads them. The catalogue translates the built-in ones. */
export function labelsOf(
  { study, words }: GameContext,
  feature: string,
  value = "",
): { feature: string; value: string } {
  if (study.cases) return { feature, value: value || words.text("case.missing") };
  const listed = study.features.find(({ name }) => name === feature);
  const isTranslated = listed && isBuiltIn(listed, value);
  return {
    feature: isAspect(feature) ? words.text(`feature.${feature}`) : feature,
    value: (isTranslated && words.lookUp(`value.${value}`)) || value,
  };
}

export function objectWords(context: GameContext, features: string[], object: GameObject): string {
  const { words } = context;
  const described = features.map((name) =>
    words.text("spoken.feature", labelsOf(context, name, object[name])),
  );
  return words.list(described, { style: "narrow" });
}

export function adviceWords({ study, words }: GameContext, advice: View["advice"]): string {
  if (advice === null) return words.text("marvin.hasAnswer");
  if (study.cases) return advice === "positive" ? study.cases.positive : study.cases.negative;
  return words.text(advice === "defective" ? "marvin.defective" : "marvin.notDefective");
}

export const verdictWords = (words: GameWords, { adviceWasRight }: Feedback): string =>
  words.text(adviceWasRight ? "game.wasRight" : "game.wasWrong");

/** "Score" is always the unfloored total. A total that is floored each round has another name. */
export const totalWords = (
  { study, words }: GameContext,
  { balance }: View,
  wrap: (amount: string) => unknown,
): unknown[] =>
  words.parts(
    study.bonus === "floor-each-round" ? "game.earned" : "game.score",
    { amount: words.shortMoney(balance) },
    wrap,
  );

export function newsWords(
  words: GameWords,
  { announcement, accuracy }: View,
): { heading: string; detail: string } {
  return announcement === "update"
    ? {
        heading: words.text("news.update"),
        detail: words.text("news.updateDetail", { accuracy: words.percent(accuracy) }),
      }
    : { heading: words.text("news.rules"), detail: words.text("news.rulesDetail") };
}

/** All that a round shows, for a screen reader. */
export function roundWords(context: GameContext, view: View): string {
  return context.words.text("spoken.round", {
    round: view.round,
    rounds: view.rounds,
    features: objectWords(context, view.features, view.object),
    advice: adviceWords(context, view.advice),
  });
}

/** Clauses joined by OR, such as "(color is red and size is small) or shape is circle". */
export function ruleWords(context: GameContext, rule: Literal[][]): string {
  const { words } = context;
  const clauses = rule.map((clause) => {
    const conditions = clause.map(({ feature, value }) =>
      words.text("rule.condition", labelsOf(context, feature, value)),
    );
    const text = words.list(conditions);
    return rule.length > 1 && clause.length > 1 ? `(${text})` : text;
  });
  return words.list(clauses, { type: "disjunction" });
}
