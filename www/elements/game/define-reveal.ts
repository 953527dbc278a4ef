import { RevealElement } from "./reveal.js";

export { RevealElement };

customElements.define("consonance-reveal", RevealElement);
