import type { GameElement } from "../elements/index.js";
import type { Study } from "../engine/index.js";
import type { Attempt } from "./attempt.js";
import type { GameTrial } from "./trial.js";

/** jsPsych centres text and shrinks its display to the content, but the game fills what it is given. */
const frameStyle = ({ showHistory }: Study): string =>
  `width: min(${showHistory ? 68 : 46}rem, 94vw); max-width: 100%; margin: 1rem auto;
   font-size: 1rem; line-height: 1.5; text-align: start`;

/** A trial's place in jsPsych's display. */
export class Screen {
  readonly #frame = document.createElement("div");
  readonly #closing = new AbortController();
  readonly #watcher = new MutationObserver(() => {
    if (!this.#frame.isConnected) this.close();
  });

  constructor(display: HTMLElement) {
    display.replaceChildren(this.#frame);
    // A plugin is not told that its trial was ended from outside. Its display is just emptied.
    this.#watcher.observe(display, { childList: true });
  }

  /** Aborted once the trial is over, for whatever reason. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    this.#watcher.disconnect();
    this.#closing.abort();
  }

  /** Shows a run, and settles when it ends, fails or is taken off the screen. */
  async play(
    { study, run, record }: Attempt,
    onAction: GameTrial["on_action"],
    onShown: (game: GameElement) => void,
  ): Promise<void> {
    // Loaded only now, because it defines elements. The page shares this one copy.
    const { GameElement } = await import("../elements/index.js");
    const signal = this.closed;
    if (signal.aborted) return;

    const game: GameElement = Object.assign(new GameElement(), { study, run });
    const listen = { signal };
    const save = async (): Promise<unknown> => await onAction?.(record());
    game.addEventListener("game-action", ({ detail }) => detail.waitUntil(save()), listen);
    // A click beside the game would leave the keys with jsPsych's container.
    const container = this.#frame.closest(".jspsych-display-element");
    const refocus = (): void => {
      if (document.activeElement === container) game.focus({ preventScroll: true });
    };
    container?.addEventListener("click", refocus, listen);
    // With no study, the element drops the round that it was waiting on.
    signal.addEventListener("abort", () => (game.study = undefined));

    const failure = await new Promise<CustomEvent<unknown> | null>((resolve) => {
      signal.addEventListener("abort", () => resolve(null));
      game.addEventListener("game-end", () => resolve(null), listen);
      game.addEventListener("game-error", resolve, listen);
      this.#frame.style.cssText = frameStyle(study);
      this.#frame.append(game);
      game.focus();
      onShown(game);
    });
    if (failure) throw failure.detail;
  }
}
