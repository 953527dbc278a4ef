import { type ActionDetail, type EndDetail, GameElement } from "./game.js";
import { RevealElement } from "./reveal.js";

export { type ActionDetail, type EndDetail, GameElement, RevealElement };

customElements.define("consonance-game", GameElement);
customElements.define("consonance-reveal", RevealElement);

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
