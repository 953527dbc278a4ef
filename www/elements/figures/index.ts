import { AuditFigure } from "./audit.js";
import { CasesFigure } from "./cases.js";
import { CurvesFigure } from "./curves.js";
import { ExplanationFigure } from "./explanation.js";
import { ShapesFigure } from "./shapes.js";
import { PublicCases } from "./public-cases.js";

export { CasesFigure, type ScoredCases } from "./cases.js";
export { CurvesFigure, METHOD_LABELS } from "./curves.js";
export type { ExplainedCase } from "./explanation.js";
export { AuditFigure, ExplanationFigure, PublicCases, ShapesFigure };

customElements.define("consonance-audit", AuditFigure);
customElements.define("consonance-cases", CasesFigure);
customElements.define("consonance-curves", CurvesFigure);
customElements.define("consonance-explanation", ExplanationFigure);
customElements.define("consonance-shapes", ShapesFigure);
customElements.define("consonance-public-cases", PublicCases);

declare global {
  interface HTMLElementTagNameMap {
    "consonance-audit": AuditFigure;
    "consonance-cases": CasesFigure;
    "consonance-curves": CurvesFigure;
    "consonance-explanation": ExplanationFigure;
    "consonance-shapes": ShapesFigure;
    "consonance-public-cases": PublicCases;
  }
}
