export { axes, chartStyles, fitted, type Scale, Width } from "./chart.js";
export { type Cell, downloads, saveCsv, tableRows } from "./download.js";
export * from "./figures/index.js";
export { formatCount, formatPercent, formatScore, formatSigned } from "../view/format.js";
export { CASE_LABELS } from "./glyphs.js";
export * from "./play.js";
export { theme } from "./theme.js";
