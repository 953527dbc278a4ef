// The benchmarks print Markdown, as docs/benchmarks.md holds it.

export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(cells) {
  console.log();
  [cells, cells.map(() => "---")].forEach(printRow);
}

export function duration(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
  return `${ms.toFixed(ms < 1 ? 2 : ms < 10 ? 1 : 0)} ms`;
}

export const ratio = (times, target = 0) =>
  `**${times.toFixed(1)}×**${times < target ? ", missed" : ""}`;

/** A peer's time, and how many times ours it is. */
export const beside = (peerMs, ms, target) => `${duration(peerMs)}, ${ratio(peerMs / ms, target)}`;
