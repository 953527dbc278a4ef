export { axes, chartStyles, type Scale, Width } from "./chart.js";
export { type Cell, downloads, saveCsv, saveFile } from "./download.js";
export * from "./figures/index.js";
export { formatCount, formatPercent, formatScore } from "./format.js";
export * from "./game/index.js";
export { change as formatCents, dollars as formatDollars } from "./game/words.js";
export { CASE_LABELS } from "./glyphs.js";
export { markdown } from "./markdown.js";
export { theme } from "./theme.js";
