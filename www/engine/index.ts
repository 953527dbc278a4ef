export { CASE_NAMES, cases, compare, type CompareOptions, type Predictions } from "./compare.js";
export type { ConsonanceError, ErrorCode } from "./errors.js";
export type {
  Comparison,
  Counts,
  Dissonance,
  Model,
  ModelKind,
  Progress,
  Recipe,
  Sweep,
  SweepOptions,
  SweepPoint,
  TrainOptions,
} from "./glue/full.js";
export { predict, train, type Watchable } from "./models.js";
export type { Cancellable } from "./pool.js";

export { dataset, type DatasetName, type DatasetOptions } from "./datasets.js";
export type { FileContents } from "./file.js";
export type {
  ClassCount,
  ClassName,
  Column,
  ColumnKind,
  LabelSummary,
  ReadOptions,
  SplitOptions,
  Table,
  Target,
} from "./glue/full.js";
export {
  column,
  describeLabel,
  dropUnlabelled,
  type LabelOptions,
  labels,
  type LabelSource,
  readTable,
  setKinds,
  splitTable,
  takeRows,
} from "./table.js";
export { splitForUpdate, sweep, type SweepProgress, type UpdateSplit } from "./sweep.js";
export * from "./game.js";
