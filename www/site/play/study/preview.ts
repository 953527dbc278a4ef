import { outlineStudy, readStudy, skipRound, type StudyFile } from "consonance";
import { bootWords } from "../../../messages/load.js";
import { obstacleOf } from "./arrival.js";
import type { StudyPage } from "./page.js";
import { newProgress } from "./progress.js";
import { Visit } from "./visit.js";

const SCREENS = ["consent", "instructions", "check", "game", "report", "debrief", "end"] as const;

interface PreviewMessage {
  type: "consonance-preview";
  study: StudyFile;
  /** An arm's name or code. Without a known one, the first arm is shown. */
  arm?: string;
  /** One of `SCREENS`, where "game" is any task's rounds. One that is switched off gives way to the next. */
  screen?: string;
  /** The round to show on the "game" screen, from 1. */
  round?: number;
}

async function visitAt({ study: file, arm, screen, round = 1 }: PreviewMessage): Promise<Visit> {
  // A preview uses neither, and the researcher may be halfway through typing them.
  const study = await readStudy({ ...file, recruiter: {}, destinations: [] });
  const { arms } = await outlineStudy(study);
  const chosen = arms.find(({ name }) => name === arm) ?? arms.find(({ code }) => code === arm);
  const visit = await Visit.open(newProgress(study, "preview", (chosen ?? arms[0])?.name));
  const asked = Math.max(
    0,
    SCREENS.findIndex((name) => name === screen),
  );
  const stage = SCREENS.slice(asked).find((name) => visit.has(name)) ?? "end";

  if (SCREENS.indexOf(stage) >= SCREENS.indexOf("game")) await visit.assign();
  const { run } = visit;
  if (run) {
    const { rounds } = run.view();
    const skipped = stage === "game" ? Math.min(round, rounds) - 1 : rounds;
    for (let at = 0; at < skipped; at++) skipRound(run);
    visit.played(run.record());
  }
  if (stage === "debrief" || stage === "end") await visit.submitReport({});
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
      // The researcher is the reader here, and needs the cause.
      .catch((error: unknown) => obstacleOf(error, bootWords()))
      .then((shown) => {
        if (latest === data) page.show(shown);
      });
  });
  parent.postMessage({ type: "consonance-ready" }, location.origin);
}
