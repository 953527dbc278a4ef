import { outlineStudy, readStudy, type Run, skipRound, type StudyFile } from "consonance";
import { obstacleOf } from "./arrival.js";
import type { StudyPage } from "./page.js";
import { newProgress, Visit } from "./visit.js";

const SCREENS = ["consent", "instructions", "check", "game", "report", "debrief"] as const;

interface PreviewMessage {
  type: "consonance-preview";
  study: StudyFile;
  /** An arm's name or code. Without a known one, the first arm is shown. */
  arm?: string;
  /** Or `part-1` to `part-6` of a quiz. */
  screen?: string;
}

/** To the part's second round, which has no introduction before it. */
function skipToPart(run: Run, part: number): void {
  for (let begun = 0; begun < part && !run.view().done;) {
    if (run.view().quiz?.item === 1) begun++;
    skipRound(run);
  }
}

async function visitAt({ study: file, arm, screen }: PreviewMessage): Promise<Visit> {
  // A preview uses neither, and the researcher may be halfway through typing them.
  const study = await readStudy({ ...file, recruiter: {}, destinations: [] });
  const { arms } = await outlineStudy(study);
  const chosen = arms.find(({ name }) => name === arm) ?? arms.find(({ code }) => code === arm);
  const visit = await Visit.open(newProgress(study, "preview", (chosen ?? arms[0])?.name));
  const part = Number(/^part-(\d)$/.exec(screen ?? "")?.[1] ?? 0);
  const stage = part ? "game" : (SCREENS.find((name) => name === screen) ?? "consent");
  if (SCREENS.indexOf(stage) >= SCREENS.indexOf("game")) await visit.assign();
  if (visit.run) skipToPart(visit.run, part);
  if (visit.run && stage !== "game") {
    while (!visit.run.view().done) skipRound(visit.run);
    visit.played(visit.run.record());
  }
  visit.go(stage);
  return visit;
}

/** Shows whichever screen the designer around this frame asks for. */
export function followDesigner(page: StudyPage): void {
  page.isFramed = true;
  let latest: unknown;
  addEventListener("message", (event: MessageEvent<PreviewMessage | null>) => {
    const { origin, source, data } = event;
    if (origin !== location.origin || source !== parent) return;
    if (data?.type !== "consonance-preview") return;
    latest = data;
    void visitAt(data)
      .catch(obstacleOf)
      .then((shown) => {
        if (latest === data) page.shown = shown;
      });
  });
  parent.postMessage({ type: "consonance-ready" }, location.origin);
}
