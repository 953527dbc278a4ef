import type { CollectedFile, Listed, PresetName, Results, SessionKind } from "consonance";
import { formatCount, saveCsv } from "consonance/elements";
import { html, nothing, type TemplateResult } from "lit";
import { fileButton, filesButton, menu } from "../../forms/index.js";
import { sampleOf, withFiles, withStudy } from "./collection.js";
import type { ResultsPage } from "./page.js";
import { counted, MOST_LISTED } from "./words.js";

const SAMPLES: [PresetName, string][] = [
  ["updates-with-control", "Updates (Figure 4)"],
  ["features", "Features (Figure 3a)"],
  ["stochasticity", "Stochasticity (Figure 3b)"],
  ["graded-compatibility", "Graded compatibility"],
];

const KINDS: [SessionKind, string][] = [
  ["real", "Real participants"],
  ["simulated", "Simulated players"],
  ["preview", "Previews"],
  ["test", "Test uploads"],
];

const WHOSE: Record<SessionKind, string> = {
  real: "a real participant",
  simulated: "a simulated player",
  preview: "a preview",
  test: "a test upload",
};

/** The id that `testDestination` plays under. It names nobody. */
const TEST_ID = "test";

/** Where the study and its files come in. */
export function sources(page: ResultsPage): TemplateResult {
  const { study, files, sample } = page.collection;
  const add = (added: CollectedFile[]): void =>
    page.change((collection) => withFiles(collection, added));
  const paste = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    add([{ name: "pasted text", contents: form.querySelector("textarea")?.value ?? "" }]);
    form.reset();
  };
  const studyName = study?.name.length ? study.name : "Untitled study";

  return html`<div class="sources">
      <section aria-labelledby="study-step">
        <h2 id="study-step">The study</h2>
        <p class="small">
          ${study && !sample ? html`<b>${studyName}</b>` : "Its study.json, or the zip that you exported."}
        </p>
        <div class="actions">
          ${fileButton("Choose the study", (file) => page.change((collection) => withStudy(collection, file)))}
        </div>
      </section>
      <section aria-labelledby="files-step">
        <h2 id="files-step">What it collected</h2>
        <p class="small">
          ${files.length && !sample ? html`<b>${counted(files.length, "file")}</b> so far` : "Files, folders or zips, as you downloaded them."}
        </p>
        <div class="actions">
          ${filesButton("Add files", add)} ${filesButton("Add a folder", add, { folder: true })}
          ${sample ? nothing : html`<button class="quiet" @click=${() => page.change(() => Promise.resolve({ files: [] }))}>Start again</button>`}
        </div>
        <details>
          <summary class="small">Paste recovery strings</summary>
          <form class="actions" @submit=${paste}>
            <label class="field"
              ><span>A participant’s whole message will do</span
              ><textarea required rows="3"></textarea>
            </label>
            <button>Add the text</button>
          </form>
        </details>
      </section>
    </div>
    ${
      sample
        ? html`<div class="notice sample">
            <p>
              <b>This is a sample of simulated players, not people.</b> Your own files will take its
              place.
            </p>
            ${menu("Sample study", SAMPLES, sample, (name) => page.change(() => sampleOf(name)), { hideLabel: true })}
          </div>`
        : !study && files.length
          ? html`<p class="notice" role="status">
              Now choose the study that these files came from. The records are replayed against it.
            </p>`
          : nothing
    }`;
}

/** What became of every file. */
export function intake(
  page: ResultsPage,
  { intake, participants, arms, kind }: Results,
): TemplateResult {
  const finished = participants.filter(({ ending }) => ending === "finished").length;
  const analysed = arms.reduce((sum, arm) => sum + arm.analysed, 0);
  const tally = (count: number, label: string): TemplateResult =>
    html`<div>
      <dt>${label}</dt>
      <dd>${formatCount(count)}</dd>
    </div>`;
  const hasOtherKinds = kind !== "real" || intake.setAside.length > 0;

  return html`<section class="intake" aria-label="What the files hold">
    <dl class="tallies">
      ${tally(participants.length, "started")} ${tally(finished, "finished")}
      ${tally(analysed, "analysed")}
    </dl>
    <p class="small">
      The files hold ${counted(intake.sound, "valid record")}: ${formatCount(participants.length)}
      counted, one for each person who started; ${formatCount(intake.merged)} merged, as earlier
      checkpoints or copies; and ${formatCount(intake.setAside.length)} set aside.
    </p>
    ${listing(intake.rejected, "could not be used", "rejected", participants.length === 0)}
    ${listing(intake.setAside, "set aside", "set-aside", participants.length === 0)}
    ${
      hasOtherKinds && !page.collection.sample
        ? html`<div class="kind">
            ${menu("Analyse", KINDS, kind, (kind) => page.choose({ kind, exclude: {} }))}
          </div>`
        : nothing
    }
    ${participants.length ? nothing : html`<p class="notice" role="status">There are no figures yet, because the files hold no usable record from ${WHOSE[kind]}.</p>`}
  </section>`;
}

function listing(
  items: Listed[],
  what: string,
  fileName: string,
  isOpen: boolean,
): TemplateResult | typeof nothing {
  if (items.length === 0) return nothing;
  const save = (): Promise<void> =>
    saveCsv(`${fileName}.csv`, [
      ["file", "participant", "reason"],
      ...items.map(({ file, participant, reason }) => [file, participant, reason]),
    ]);
  return html`<details class="listing ${fileName}" ?open=${isOpen}>
    <summary><b>${counted(items.length, "file")} ${what}</b></summary>
    <ul>
      ${items.slice(0, MOST_LISTED).map(
        ({ file, participant, reason }) =>
          html`<li>
            <code>${file}</code>
            <span
              >${reason}${participant === null || participant === TEST_ID ? "" : ` Id: ${participant}`}</span
            >
          </li>`,
      )}
    </ul>
    <button class="quiet" @click=${save}>
      ↓ ${items.length > MOST_LISTED ? "The whole list" : "This list"} as CSV
    </button>
  </details>`;
}
