import "../shell/site.css";
import "../shell/forms.css";
import "./lab.css";
import "./study-maker.css";
import { StudyMaker } from "./study-maker.js";
import { Table2 } from "./table2.js";
import { Workbench } from "./workbench.js";

customElements.define("lab-workbench", Workbench);
customElements.define("lab-study-maker", StudyMaker);
customElements.define("lab-table2", Table2);
