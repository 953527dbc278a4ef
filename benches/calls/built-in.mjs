export const title = "Built-in data";

export const sizes = [{ name: "mortality" }, { name: "credit" }];

export async function prepare(api, { name }) {
  const [background, heldOut] = await api.splitTable(await api.dataset(name), { rows: 5000 });
  const model = await api.train(background, { kind: "mlp", seed: 1 });
  const columns = background.columns.slice(0, 5).map((column) => column.name);
  const options = { background, columns, simulator: false };
  const { study } = await api.studyFromExplanations(model, heldOut, options);

  return {
    dataset: () => api.dataset(name),
    "evaluate, with its defaults": () => api.evaluate(model, heldOut, { background }),
    planQuiz: () => api.planQuiz(study),
  };
}
