import {
  type ConsonanceError,
  readStudy,
  type Study,
  type StudyFile,
  studyLimits,
  taskOf,
} from "consonance";
import { type Unzipped, type UnzipOptions, unzipSync } from "fflate";
import type { TaskKind } from "../../tasks/kinds.js";
import { withDefaultTexts } from "./defaults.js";
import type { Designs } from "./designs.js";

const MAX_FILE_BYTES = 20 << 20;

export interface Opened {
  kind: TaskKind;
  study: Study;
}

/** The fields that a file has say its task. Their contents may be too large for the engine. */
const fieldsOf = (file: StudyFile): object =>
  Object.fromEntries(Object.keys(file).map((key) => [key, key === "version" ? file.version : {}]));

/** A study file with every top-level field, whether or not it is possible yet. */
export async function completed(
  designs: Designs,
  file: StudyFile,
  known?: TaskKind,
): Promise<Opened> {
  const kind = known ?? ((await taskOf(fieldsOf(file))) as TaskKind);
  const { version, name, description, language, currency, messages, seed, arms, ...rest } =
    await readStudy({});
  const { texts, questions, recruiter, destinations } = rest;
  const shared = {
    version,
    name,
    description,
    language,
    currency,
    messages,
    seed,
    arms,
    texts,
    questions,
    recruiter,
    destinations,
  };
  // Spread twice, to keep the order of the file's own fields.
  const study = { ...file, ...shared, ...file } as Study;
  return { kind, study: designs[kind].complete?.(study) ?? study };
}

/** The file, if the form can show it for mending. */
async function asDraft(bytes: Uint8Array): Promise<StudyFile | undefined> {
  const [{ draftCheck }, schema] = await Promise.all([
    import("./draft-shape.js"),
    import("consonance/study.schema.json"),
  ]);
  const hasDraftShape = draftCheck(schema.default);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const file = JSON.parse(text, (_, value: unknown) => value ?? undefined) as StudyFile;
    return hasDraftShape(file) ? file : undefined;
  } catch {
    return undefined;
  }
}

export async function openStudy(designs: Designs, bytes: Uint8Array): Promise<Opened> {
  const file = await readStudy(bytes).catch(async (refusal: unknown) => {
    const draft = (refusal as ConsonanceError).field !== "version" && (await asDraft(bytes));
    if (!draft) throw refusal;
    return draft;
  });
  const { kind, study } = await completed(designs, file);
  return { kind, study: withDefaultTexts(designs[kind], study) };
}

function unzip(zip: Uint8Array, options: UnzipOptions): Unzipped {
  try {
    return unzipSync(zip, options);
  } catch (cause) {
    throw new Error("This zip is damaged.", { cause });
  }
}

function studyInZip(zip: Uint8Array, maxBytes: number): Uint8Array {
  let studies = 0;
  const files = unzip(zip, {
    filter: ({ name, originalSize }) =>
      /(^|\/)study\.json$/.test(name) && ++studies === 1 && originalSize <= maxBytes,
  });
  const [study] = Object.values(files);
  if (studies > 1) throw new Error("This zip holds several studies. Unpack it and choose one.");
  if (!study) throw new Error(`This zip holds no study.json of ${maxBytes / 2 ** 20} MB or less.`);
  return study;
}

/** The study in a file or in an exported zip. */
export async function studyIn(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) throw new Error("It is too large to be a study or its zip.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
  return isZip ? studyInZip(bytes, (await studyLimits()).studyBytes) : bytes;
}
