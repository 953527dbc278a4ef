import "../shell/base.css";
import { arrive } from "./study/arrival.js";
import { StudyPage } from "./study/page.js";
import { followDesigner } from "./study/preview.js";
import "./study/study.css";
import "./study/screens/screens.css";

customElements.define("study-page", StudyPage);

const page = new StudyPage();
const query = new URLSearchParams(location.search);

if (query.get("preview") === "frame" && parent !== window) {
  followDesigner(page);
} else {
  void arrive(query, (obstacle) => page.show(obstacle)).then(async (arrival) => {
    if (arrival === "demo") await import(/* webpackMode: "eager" */ "./demo.js");
    else page.show(arrival);
  });
}
