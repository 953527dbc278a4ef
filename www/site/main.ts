import "./shell/site.css";
import "../forms/forms.css";
import "./article/article.css";
import { LeakFigure } from "./article/leak.js";
import { linkFigures } from "./article/links.js";
import { ScoresFigure } from "./article/scores.js";
import { TallyFigure } from "./article/tally.js";
import { Table2 } from "./lab/table2.js";

customElements.define("article-scores", ScoresFigure);
customElements.define("article-tally", TallyFigure);
customElements.define("article-leak", LeakFigure);
customElements.define("lab-table2", Table2);
linkFigures();

const address = document.querySelector("#package");
if (address) address.textContent = new URL(address.textContent, location.href).href;
