import "./shell/site.css";
import "./home.css";
