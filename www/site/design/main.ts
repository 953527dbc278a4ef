import { render } from "lit";
import { problem } from "../../forms/index.js";
import "../shell/site.css";
import "../../forms/forms.css";
import "./design.css";
import "./fields.css";
import "./cards.css";
import "./steps.css";
import "./figures/arm-map.css";
import { Designer } from "./designer.js";
import { Draft } from "./draft.js";
import { CurvesFigure } from "./figures/curves.js";
import { PowerFigure } from "./figures/power.js";
import { Preview } from "./preview.js";
import { Links } from "./steps/links.js";
import { PlanStep } from "./steps/plan.js";
import { SimulateStep } from "./steps/simulate.js";

customElements.define("design-curves", CurvesFigure);
customElements.define("design-links", Links);
customElements.define("design-plan", PlanStep);
customElements.define("design-power", PowerFigure);
customElements.define("design-preview", Preview);
customElements.define("design-simulate", SimulateStep);
customElements.define("study-designer", Designer);

const place = document.querySelector<HTMLElement>("#designer");
Draft.load().then(
  (draft) => place?.append(new Designer(draft)),
  (error: unknown) => place && render(problem(error), place),
);
