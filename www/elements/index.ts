export { saveCsv, saveFile } from "./download.js";
