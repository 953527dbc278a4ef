import {
  type ConsonanceError,
  outlineStudy,
  readStudy,
  type RunRecord,
  startRun,
  type Study,
  type StudyFile,
} from "consonance";
import { newId } from "../../shell/ids.js";
import { type Exit, isRecruited, prolificExit, recruitedId } from "./recruiter.js";
import { claim, findKey, keyFor, load, type Progress } from "./storage.js";
import { newProgress, Visit } from "./visit.js";

/** Why nobody can take part on this page now. */
export interface Obstacle {
  obstacle: "other-tab" | "unavailable" | "broken" | "unsupported" | "no-id" | "unknown-arm";
  detail?: string;
  exit?: Exit;
  /** What was played earlier, if it cannot be resumed. */
  record?: RunRecord;
}

export function obstacleOf(error: unknown): Obstacle {
  const { code, field, message } = error as ConsonanceError;
  if (code === "unsupported") return { obstacle: code };
  if (code === "invalid-option" && field === "participant") return { obstacle: "no-id" };
  return { obstacle: code === "unavailable" ? code : "broken", detail: message };
}

async function fetchStudy(): Promise<string> {
  try {
    const response = await fetch("study.json", { cache: "no-cache" });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.text();
  } catch (cause) {
    const message = `Could not load study.json (${(cause as Error).message}).`;
    throw Object.assign(new Error(message, { cause }), { code: "unavailable" });
  }
}

function unsupportedExit(text: string): Exit | undefined {
  try {
    return prolificExit((JSON.parse(text) as StudyFile).recruiter, "unsupported");
  } catch {
    return undefined;
  }
}

async function begin(study: Study, query: URLSearchParams): Promise<Progress | Obstacle> {
  const needsId = isRecruited(study.recruiter) && !query.has("preview");
  const participant = recruitedId(study.recruiter, query) ?? (needsId ? "" : newId());
  // An id that the game would refuse is found now, and not after the check.
  await startRun(study, { participant });
  const arm = (await outlineStudy(study)).arms.find(({ code }) => code === query.get("arm"));
  if (query.has("arm") && !arm) return { obstacle: "unknown-arm" };
  return newProgress(study, participant, arm?.name);
}

/** What this link leads to: the visit that it began earlier, a new one, or the demo. */
export async function arrive(
  query: URLSearchParams,
  onOtherTab: () => void,
): Promise<Visit | Obstacle | "demo"> {
  const isPreview = query.has("preview");
  let key = isPreview ? undefined : findKey(query);
  const earlier = key === undefined ? undefined : load(key);
  let text = "";
  try {
    text = earlier ? JSON.stringify(earlier.study) : await fetchStudy();
    if (text.trim() === "null") return "demo";

    const progress = earlier ?? (await begin(await readStudy(text), query));
    if ("obstacle" in progress) return progress;
    if (isPreview) return await Visit.open(progress);

    key ??= keyFor(progress.study.recruiter, query);
    await claim(key, onOtherTab);
    // Read again: the other tab may have gone on, or made way for the next participant.
    const latest = load(key);
    if (earlier && !latest) {
      location.reload();
      return { obstacle: "other-tab" };
    }
    return await Visit.open(latest ?? progress, key);
  } catch (error) {
    const found = { ...obstacleOf(error), record: earlier?.record };
    const hasCode = found.obstacle === "unsupported" && !isPreview;
    return hasCode ? { ...found, exit: unsupportedExit(text) } : found;
  }
}
