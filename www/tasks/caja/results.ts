import type { GameArmDetails } from "consonance";
import type { TaskResults } from "../results.js";
import { comparedRounds, dipFormat, findings } from "./results/findings.js";
import { Scores } from "./results/scores.js";

customElements.define("results-scores", Scores);

const task: TaskResults<GameArmDetails> = {
  compared(results) {
    const after = comparedRounds(results);
    return {
      comparedScore: { label: after ? `Score${after}` : "Final score" },
      ...(after && { score: { label: "Final score" } }),
      normalisedScore: { label: "Share of the optimal score" },
      overReliance: { label: "Over-reliance" },
      underReliance: { label: "Under-reliance" },
      dip: { label: "The dip", format: dipFormat(results) },
    };
  },
  findings,
};

export default task;
