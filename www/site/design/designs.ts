import { loadDesign, type TaskDesign } from "../../tasks/design.js";
import { TASK_KINDS, type TaskKind } from "../../tasks/kinds.js";

export type Designs = Record<TaskKind, TaskDesign>;

/** Every task's part of the designer, since the Start step offers them all. */
export async function loadDesigns(): Promise<Designs> {
  const entries = TASK_KINDS.map(async (kind) => [kind, await loadDesign(kind)] as const);
  return Object.fromEntries(await Promise.all(entries)) as Designs;
}
