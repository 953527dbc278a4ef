import "../shell/site.css";
import "../../forms/forms.css";
import "./lab.css";
import "./study-maker.css";
import "./audit/audit.css";
import "./explain/explain.css";
import { ExplainView } from "./explain/view.js";
import { Auditor } from "./audit/auditor.js";
import { ExplanationStudyMaker } from "./study-explanations.js";
import { StudyMaker } from "./study-maker.js";
import { Table2 } from "./table2.js";
import { Workbench } from "./workbench.js";

customElements.define("lab-auditor", Auditor);
customElements.define("lab-explain", ExplainView);
customElements.define("lab-workbench", Workbench);
customElements.define("lab-study-maker", StudyMaker);
customElements.define("lab-explanation-study", ExplanationStudyMaker);
customElements.define("lab-table2", Table2);
