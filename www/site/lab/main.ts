import "../shell/site.css";
