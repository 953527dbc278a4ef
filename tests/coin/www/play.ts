import type { Standing } from "consonance";
import { html } from "lit";
import type { PlayTask } from "../play.js";
import type english from "./messages/en.js";

const STAKE = 5;

export default {
  rounds({ words }, { run, onResponse, onEnd }) {
    const { round, advisesHeads } = run.view();
    const bet = (heads: boolean) => () => {
      const before = run.record().rounds.at(-1)?.timeMs ?? 0;
      run.respond({ heads, stake: STAKE }, Math.max(before, performance.now()));
      onResponse(run.record());
      if (run.view().done) onEnd();
    };
    const stake = words.money(STAKE);
    return html`<div class="rounds" tabindex="-1">
      <p>${words.text(advisesHeads ? "coin.advisesHeads" : "coin.advisesTails", { round })}</p>
      <button @click=${bet(true)}>${words.text("coin.heads", { stake })}</button>
      <button @click=${bet(false)}>${words.text("coin.tails", { stake })}</button>
    </div>`;
  },
} satisfies PlayTask<typeof english, unknown, Standing & { advisesHeads: boolean }>;
