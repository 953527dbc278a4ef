// Each element is defined in a file of its own, so that a participant never downloads the reveal.

import { GameElement } from "./define-game.js";
import { RevealElement } from "./define-reveal.js";
import type { ActionDetail, EndDetail } from "./game.js";

export { type ActionDetail, type EndDetail, GameElement, RevealElement };

declare global {
  interface HTMLElementTagNameMap {
    "consonance-game": GameElement;
    "consonance-reveal": RevealElement;
  }
  interface HTMLElementEventMap {
    "game-action": CustomEvent<ActionDetail>;
    "game-end": CustomEvent<EndDetail>;
    "game-error": CustomEvent<unknown>;
  }
}
