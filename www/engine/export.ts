import { host } from "#host";
import { strToU8, unzipSync, zipSync } from "fflate";
import { failure, only } from "./errors.js";
import {
  isSecureAddress,
  outlineStudy,
  readStudy,
  type Recruiter,
  type StudyFile,
  studyProblems,
} from "./game.js";
import { fillPage } from "./messages.js";
import type { Cancellable } from "./pool.js";
import type { JsonSource } from "./sources.js";

// It quotes nothing from the study: GitHub shows it to anyone, and Jekyll would run its braces.
const README = `# A study made with Consonance

These files are a whole web site. To put it on GitHub Pages:

1. Upload all of them to the top of a public repository.
2. In Settings > Pages, deploy from the branch \`main\` and the folder \`/ (root)\`.
3. Open the site's address with \`?preview\` at its end, and play once.

GitHub's web uploader may leave out \`.nojekyll\`. The study works without it.

Keep \`study.json\`. The results page needs it, and the designer opens it again.
`;

/** The bytes of a zip that is a whole study site. A study that has `studyProblems` is refused. */
export async function exportStudy(
  source: JsonSource<StudyFile>,
  options: Cancellable = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const { signal } = only(options, "signal");
  const [problem] = await studyProblems(source);
  if (problem) {
    throw failure("invalid-study", problem.message, { field: problem.field ?? undefined });
  }
  const page = unzipSync(await host.read(new URL("./participant.zip", import.meta.url), signal));
  const study = await readStudy(source);
  // Indenting thousands of real cases could take a file past the size that its reader allows.
  const text = JSON.stringify(study, null, study.cases ? 0 : 2);
  const files = {
    ...page,
    "index.html": strToU8(await fillPage(new TextDecoder().decode(page["index.html"]), study)),
    "study.json": strToU8(`${text}\n`),
    "README.md": strToU8(README),
    ".nojekyll": new Uint8Array(),
  };
  // A fixed date gives one study the same bytes each time. Compressing would hold up the page.
  return new Uint8Array(zipSync(files, { level: 0, mtime: new Date(2020, 0, 1) }));
}

export interface StudyLink {
  /** `null` for the link that leaves the choice of arm to the study. */
  arm: string | null;
  url: string;
}

export interface LinkOptions {
  /** What a generic recruiter replaces with the id, such as SONA's `%SURVEY_CODE%`. */
  idPlaceholder?: string;
}

/** A link for each arm, if there are several, and then one that assigns arms. */
export async function studyLinks(
  source: JsonSource<StudyFile>,
  baseUrl: string | URL,
  options: LinkOptions = {},
): Promise<StudyLink[]> {
  const { idPlaceholder = "" } = only(options, "idPlaceholder");
  const site = await siteAddress(String(baseUrl).trim());
  const [{ recruiter }, { arms }] = await Promise.all([readStudy(source), outlineStudy(source)]);
  // Not URLSearchParams: recruiters look for their placeholders unescaped.
  const link = (...parameters: string[]): string => {
    const query = [...parameters, ...idParameters(recruiter, idPlaceholder.trim())].join("&");
    return query ? `${site}?${query}` : site;
  };
  const byArm = arms.map(({ name, code }) => ({ arm: name, url: link(`arm=${code}`) }));
  return [...(arms.length > 1 ? byArm : []), { arm: null, url: link() }];
}

function idParameters({ kind, idParameter = "" }: Recruiter, placeholder: string): string[] {
  if (kind === "generic") return [`${idParameter}=${placeholder}`];
  if (kind !== "prolific") return [];
  return ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"].map((name) => `${name}={{%${name}%}}`);
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

async function siteAddress(text: string): Promise<string> {
  const refusal = (problem: string): Error =>
    failure("invalid-option", problem, { field: "baseUrl" });
  const full = text.includes("://") ? text : `https://${text}`;
  const url = parseUrl(full);
  // One word is more likely a repository's name than a host's.
  const isWord = url?.protocol === "https:" && !url.hostname.includes(".");
  if (!url || isWord || !(await isSecureAddress(url.origin))) {
    throw refusal("Give the site's address, such as https://you.github.io/my-study/");
  }
  if (/^(www\.)?github\.com$/.test(url.hostname)) {
    throw refusal("This is the repository. Its site's address is shown under Settings > Pages.");
  }
  return url.origin + url.pathname.replace(/(?<!\/|\.html)$/, "/");
}
