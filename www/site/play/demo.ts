import { readStudy, replay, type RunRecord, startRun, type Study, studyLimits } from "consonance";
import { type EndDetail, GameElement, RevealElement, saveFile } from "consonance/elements";
import { messageOf } from "../../messages/errors.js";
import demo from "./demo.json";
import { demoEnding } from "./ending.js";
import "../shell/site.css";
import "./demo.css";
import { newId } from "../shell/ids.js";

/** A study may allow one boundary only, so the search for another has to end. */
const FRESH_TRIES = 8;

function find<T extends Element>(selector: string, kind: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

const part = (id: string): HTMLElement => find(`#${id}`, HTMLElement);

const site = find("#site", HTMLTemplateElement);
document.title = site.dataset.title ?? "";
document.body.replaceChildren(site.content);

const game = find("consonance-game", GameElement);
const reveal = find("consonance-reveal", RevealElement);
const fileInput = find("#file", HTMLInputElement);
const armChoice = find("#arm", HTMLSelectElement);

const otherArm = (arm?: string): string => (arm === "compatible" ? "incompatible" : "compatible");

function play(study: object, arm: string | undefined, participant = newId()): void {
  Object.assign(game, { study, arm, participant });
  part("loaded").hidden = study === demo;
  part("playing").hidden = false;
  part("ending").hidden = true;
  part("refusal").hidden = true;
  scrollTo(0, 0);
  game.focus({ preventScroll: true });
}

/** An id whose first boundary is not the one that was just revealed. */
async function freshId({ study, record }: EndDetail): Promise<string> {
  const opening = ({ boundaries }: RunRecord): string => JSON.stringify(boundaries[0]);
  for (let tries = 0; tries < FRESH_TRIES; tries++) {
    const participant = newId();
    const run = await startRun(study, { participant, arm: record.arm });
    run.act("compute", 0);
    if (opening(run.record()) !== opening(record)) return participant;
  }
  return newId();
}

async function end(finished: EndDetail): Promise<void> {
  const { study, record } = finished;
  const { study: source = demo } = game;
  const isDemo = source === demo;
  const [result, next] = await Promise.all([replay(study, record), freshId(finished)]);
  const { title, moral } = isDemo ? demoEnding(result) : { title: "How it went", moral: "" };
  Object.assign(reveal, { study, record });
  part("ending-title").textContent = title;
  part("moral").textContent = moral;
  part("again").onclick = () => play(isDemo ? demo : study, record.arm, next);

  const contrast = part("contrast");
  const arm = isDemo ? otherArm(record.arm) : "incompatible";
  contrast.textContent = isDemo ? `Try the ${arm} update` : "Back to the demo";
  contrast.onclick = () => play(demo, arm, next);

  part("playing").hidden = true;
  part("ending").hidden = false;
  scrollTo(0, 0);
  part("ending-title").focus({ preventScroll: true });
}

function playOwn(study: Study, fileName: string): void {
  part("loaded-name").textContent = study.name || fileName;
  part("arm-choice").hidden = study.arms.length < 2;
  armChoice.replaceChildren(...study.arms.map(({ name }) => new Option(name, name)));
  armChoice.onchange = () => (game.arm = armChoice.value);
  play(study, study.arms[0]?.name);
}

async function open(file: File): Promise<void> {
  try {
    const { studyBytes } = await studyLimits();
    if (file.size > studyBytes)
      throw new Error(`A study file may be ${studyBytes / 2 ** 20} MB at most.`);
    playOwn(await readStudy(await file.arrayBuffer()), file.name);
  } catch (error) {
    part("refusal-title").textContent = `${file.name} cannot be played.`;
    part("refusal-reason").textContent = messageOf(error);
    part("refusal").hidden = false;
    part("refusal").scrollIntoView({ block: "nearest" });
  }
}

game.addEventListener("game-end", ({ detail }) => void end(detail));
part("back").onclick = () => play(demo, "incompatible");
part("save-demo").onclick = () =>
  saveFile("study.json", "application/json", `${JSON.stringify(demo, null, 2)}\n`);
fileInput.onchange = () => {
  const [file] = fileInput.files ?? [];
  // Emptied, so that the same file can be opened again once it is mended.
  fileInput.value = "";
  if (file) void open(file);
};

const query = new URLSearchParams(location.search);
play(
  demo,
  query.get("update") === "compatible" ? "compatible" : "incompatible",
  query.get("player") ?? undefined,
);
