import { outlineStudy, readStudy, type StudyFile } from "consonance";
import { obstacleOf } from "./arrival.js";
import type { StudyPage } from "./page.js";
import { newProgress, Visit } from "./visit.js";

const SCREENS = ["consent", "instructions", "check", "game", "report", "debrief"] as const;

interface PreviewMessage {
  type: "consonance-preview";
  study: StudyFile;
  /** An arm's name or code. Without a known one, the first arm is shown. */
  arm?: string;
  screen?: string;
}

async function visitAt({ study: file, arm, screen }: PreviewMessage): Promise<Visit> {
  // A preview uses neither, and the researcher may be halfway through typing them.
  const study = await readStudy({ ...file, recruiter: {}, destinations: [] });
  const { arms } = await outlineStudy(study);
  const chosen = arms.find(({ name }) => name === arm) ?? arms.find(({ code }) => code === arm);
  const visit = await Visit.open(newProgress(study, "preview", (chosen ?? arms[0])?.name));
  const stage = SCREENS.find((name) => name === screen) ?? "consent";
  if (SCREENS.indexOf(stage) >= SCREENS.indexOf("game")) await visit.assign();
  if (visit.run && stage !== "game") {
    while (!visit.run.view().done) visit.run.act("compute", 0);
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
