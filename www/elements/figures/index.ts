import { CasesFigure } from "./cases.js";
import { CurvesFigure } from "./curves.js";

export { CasesFigure, type ScoredCases } from "./cases.js";
export { CurvesFigure, DISSONANCE_LABELS } from "./curves.js";

customElements.define("consonance-cases", CasesFigure);
customElements.define("consonance-curves", CurvesFigure);

declare global {
  interface HTMLElementTagNameMap {
    "consonance-cases": CasesFigure;
    "consonance-curves": CurvesFigure;
  }
}
