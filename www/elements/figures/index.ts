import { CasesFigure } from "./cases.js";
import { CurvesFigure } from "./curves.js";
import { PublicCases } from "./public-cases.js";

export { CasesFigure, type ScoredCases } from "./cases.js";
export { CurvesFigure, DISSONANCE_LABELS } from "./curves.js";
export { PublicCases };

customElements.define("consonance-cases", CasesFigure);
customElements.define("consonance-curves", CurvesFigure);
customElements.define("consonance-public-cases", PublicCases);

declare global {
  interface HTMLElementTagNameMap {
    "consonance-cases": CasesFigure;
    "consonance-curves": CurvesFigure;
    "consonance-public-cases": PublicCases;
  }
}
