import { compare, dataset, labels, predict, type Model, train } from "consonance";

const table = await dataset("mortality");
const model: Model = await train(table, { kind: "logistic", seed: 1 });
const scores = await predict(model, table);
const { counts } = await compare({ truth: await labels(table, model), old: scores, new: scores });
export const newErrors: number = counts.newlyWrong;

// @ts-expect-error There is no such kind of model.
await train(table, { kind: "forest" });
