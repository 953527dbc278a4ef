import { until } from "./hands.mjs";

export const title = "With nothing cached";
export const isFromNavigation = true;

export const sizes = [
  ["Article", "", "consonance-game >> .prompt"],
  ["Lab", "lab/", "lab-workbench .scoreboard table"],
  ["Lab’s audit", "lab/#view=audit", "consonance-audit >> .verdict"],
  ["Lab’s explanations", "lab/#view=explain", "consonance-explanation >> .bar"],
  ["Play", "play/", "consonance-game >> .prompt"],
  ["Designer", "design/", '.workspace[aria-busy="false"]'],
  ["Results", "results/", "results-scores >> svg"],
].map(([name, path, result]) => ({ name, path, result }));

export const actions = { "Load, up to the first result": ({ size }) => until(size.result) };
