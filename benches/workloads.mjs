import { readFileSync } from "node:fs";

const builtIn = (name) => () =>
  readFileSync(new URL(`../www/data/${name}.csv`, import.meta.url), "utf8");

/** Correlated numbers and categories, with a label that depends on a few of each. */
function invented({ rows, numbers, categories = 0, levels = 0 }) {
  return () => {
    let state = 1;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const names = Array.from({ length: numbers + categories }, (_, at) => `x${at}`);
    const lines = [[...names, "label"].join()];
    for (let row = 0; row < rows; row++) {
      const shared = random();
      const values = Array.from({ length: numbers }, () => shared + 2 * random() - 1.5);
      const codes = Array.from({ length: categories }, () => Math.floor(levels * random() ** 2));
      const signal = values[0] - values[1] + values[2] * values[3] + ((codes[0] ?? 1) % 3) - 1;
      const label = Number(random() < 1 / (1 + Math.exp(-2 * signal)));
      lines.push([...values.map((x) => x.toFixed(3)), ...codes.map((c) => `c${c}`), label].join());
    }
    return lines.join("\n");
  };
}

/** The first `rows` rows train, and the rest check that the models are as good. */
export const WORKLOADS = [
  { name: "credit, 5,000 rows", csv: builtIn("credit"), rows: 5000, epochs: 20 },
  { name: "credit, 200 rows", csv: builtIn("credit"), rows: 200, epochs: 300 },
  { name: "mortality, 8,000 rows", csv: builtIn("mortality"), rows: 8000, epochs: 20 },
  {
    name: "tall, 200,000 × 50",
    csv: invented({ rows: 210_000, numbers: 50 }),
    rows: 200_000,
    epochs: 2,
  },
  {
    name: "wide, 5,000 × 500",
    csv: invented({ rows: 7000, numbers: 500 }),
    rows: 5000,
    epochs: 10,
  },
  {
    name: "20,000 rows, 1,000 levels",
    csv: invented({ rows: 25_000, numbers: 10, categories: 5, levels: 200 }),
    rows: 20_000,
    epochs: 3,
  },
];
