import "./shell/site.css";
