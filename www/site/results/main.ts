import "../shell/site.css";
import "../../forms/forms.css";
import "./results.css";
import { Bonuses } from "./bonuses.js";
import { Exports } from "./exports.js";
import { Intervals } from "./figures/intervals.js";
import { Scores } from "./figures/scores.js";
import { ResultsPage } from "./page.js";

customElements.define("results-bonuses", Bonuses);
customElements.define("results-exports", Exports);
customElements.define("results-intervals", Intervals);
customElements.define("results-scores", Scores);
customElements.define("study-results", ResultsPage);
