import { AuditFigure } from "./audit.js";
import { CasesFigure } from "./cases.js";
import { CurvesFigure } from "./curves.js";
import { PublicCases } from "./public-cases.js";

export { CasesFigure, type ScoredCases } from "./cases.js";
export { CurvesFigure, METHOD_LABELS } from "./curves.js";
export { AuditFigure, PublicCases };

customElements.define("consonance-audit", AuditFigure);
customElements.define("consonance-cases", CasesFigure);
customElements.define("consonance-curves", CurvesFigure);
customElements.define("consonance-public-cases", PublicCases);

declare global {
  interface HTMLElementTagNameMap {
    "consonance-audit": AuditFigure;
    "consonance-cases": CasesFigure;
    "consonance-curves": CurvesFigure;
    "consonance-public-cases": PublicCases;
  }
}
