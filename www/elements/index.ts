export { type Cell, saveCsv, saveFile } from "./download.js";
export * from "./figures/index.js";
export { formatCount, formatPercent, formatScore } from "./format.js";
export * from "./game/index.js";
