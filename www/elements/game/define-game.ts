import { GameElement } from "./game.js";

export { GameElement };

customElements.define("consonance-game", GameElement);
