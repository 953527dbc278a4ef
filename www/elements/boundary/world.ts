import { compare, type Comparison, predict, type Table, train } from "../../engine/index.js";

/** In the unit square, with y upward. The old model learns from the `early` ones alone. */
export interface Point {
  x: number;
  y: number;
  early?: boolean;
}

/** A model says positive where `a·x + b·y + c` is above 0. */
export type Line = readonly [a: number, b: number, c: number];

export interface Fit {
  old: Line;
  new: Line;
  /** Over an even grid, so its shares are areas. */
  comparison: Comparison;
}

const [EARLY, LATE] = [12, 36];
const GRID = 50;
/** Little, so that a line follows its few points. */
const L2 = 0.003;

/** Points above this curve are positive. No line can follow it, so every model errs somewhere. */
export const truthAt = (x: number): number => 0.52 + 0.21 * Math.sin(5.4 * x - 0.35) - 0.12 * x;
export const isPositive = ({ x, y }: Point): boolean => y > truthAt(x);

/** Evenly spread, as an additive sequence spreads them. The early ones all lie to the left. */
export function pointsFrom(seed: number): Point[] {
  const spread = (at: number, step: number): number => (0.5 + step * (at + 100 * seed)) % 1;
  return Array.from({ length: EARLY + LATE }, (_, at) => {
    const [across, up, early] = [spread(at, 0.7548776662), spread(at, 0.569840291), at < EARLY];
    const x = early ? 0.04 + 0.4 * across : 0.3 + 0.67 * across;
    return { x, y: early ? truthAt(x) + 0.5 * (up - 0.5) : 0.05 + 0.9 * up, early };
  });
}

function tableOf(points: Point[]): Table {
  const column = (name: string, of: (point: Point) => number): Table["columns"][number] => ({
    name,
    kind: "number",
    missing: 0,
    numbers: Float64Array.from(points, of),
  });
  const columns = [
    column("x", ({ x }) => x),
    column("y", ({ y }) => y),
    column("class", (point) => Number(isPositive(point))),
  ];
  return { rowCount: points.length, columns, notes: [] };
}

const grid = Array.from({ length: GRID * GRID }, (_, at) => ({
  x: ((at % GRID) + 0.5) / GRID,
  y: (Math.floor(at / GRID) + 0.5) / GRID,
}));
const [gridTable, gridTruth] = [tableOf(grid), grid.map(isPositive)];

/** `undefined` if the early points are all of one class, which trains nothing. */
export async function fit(points: Point[], signal: AbortSignal): Promise<Fit | undefined> {
  const early = points.filter(({ early }) => early);
  if (new Set(early.map(isPositive)).size < 2) return undefined;
  const learn = async (some: Point[]): Promise<[Line, Float64Array]> => {
    const model = await train(tableOf(some), { l2: L2, signal });
    const [layer] = model.layers ?? [];
    const line = { x: 0, y: 0, c: layer?.biases[0] ?? 0 };
    model.encoder?.columns.forEach((column, at) => {
      if (column.kind !== "number") return;
      const slope = (layer?.weights[0]?.[at] ?? 0) / column.sd;
      line[column.name as "x" | "y"] = slope;
      line.c -= slope * column.mean;
    });
    return [[line.x, line.y, line.c], await predict(model, gridTable, { signal })];
  };
  const [[old, oldScores], [updated, newScores]] = await Promise.all([learn(early), learn(points)]);
  const comparison = await compare({ truth: gridTruth, old: oldScores, new: newScores, signal });
  return { old, new: updated, comparison };
}
