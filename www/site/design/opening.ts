import { preset, readStudy, type Study, type StudyFile, studyProblems } from "consonance";
import { type Unzipped, type UnzipOptions, unzipSync } from "fflate";

const MAX_STUDY_BYTES = 1 << 20;
const MAX_ZIP_BYTES = 20 << 20;

/** A study file with every top-level field, whether or not it is possible yet. */
export async function filledIn(file: StudyFile): Promise<Study> {
  const usual = await readStudy({});
  const { features = usual.features } = file;
  const listed = Array.isArray(features)
    ? features
    : Object.entries(features).map(([name, values]) => ({ name, values }));
  return {
    ...usual,
    phases: file.arms?.length ? [] : usual.phases,
    ...file,
    features: listed.map(({ name, values }) => ({ name, values: values.map(String) })),
  };
}

/** A study that has no texts at all gets the presets' texts, and their questions if it has none. */
async function withTexts(study: Study): Promise<Study> {
  if (study.quiz || Object.values(study.texts).some(Boolean)) return study;
  const { texts = {}, questions = [] } = await preset("updates");
  // Real cases are not objects with defects, and people may well know something of them.
  if (study.cases) {
    texts.instructions = texts.instructions
      ?.replace(
        /inspect objects .*?, and you/,
        "judge one case in each round. Marvin gives his advice, and you",
      )
      .replace(/You cannot tell .*?, but you/, "You");
  }
  return { ...study, texts, questions: study.questions.length ? study.questions : questions };
}

/** The file, if every field in it has the right type, so that the form can show it for mending. */
async function mendable(bytes: Uint8Array): Promise<StudyFile | undefined> {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const file = JSON.parse(text, (_, value: unknown) => value ?? undefined) as StudyFile;
    const isOriginal = "numrounds" in file || "base" in file;
    if (isOriginal || Array.isArray(file) || typeof (file.texts?.consent ?? "") !== "string") {
      return undefined;
    }
    // The engine misses a consent text only after it has read the whole file.
    const problems = await studyProblems({ ...file, texts: { ...file.texts, consent: "" } });
    return problems.some(({ field }) => field === "texts.consent") ? file : undefined;
  } catch {
    return undefined;
  }
}

export async function openStudy(bytes: Uint8Array): Promise<Study> {
  try {
    return await withTexts(await readStudy(bytes));
  } catch (refusal) {
    const file = await mendable(bytes);
    if (!file) throw refusal;
    return withTexts(await filledIn(file));
  }
}

function unzip(zip: Uint8Array, options: UnzipOptions): Unzipped {
  try {
    return unzipSync(zip, options);
  } catch (cause) {
    throw new Error("This zip is damaged.", { cause });
  }
}

function studyInZip(zip: Uint8Array): Uint8Array {
  let studies = 0;
  const files = unzip(zip, {
    filter: ({ name, originalSize }) =>
      /(^|\/)study\.json$/.test(name) && ++studies === 1 && originalSize <= MAX_STUDY_BYTES,
  });
  const [study] = Object.values(files);
  if (studies > 1) throw new Error("This zip holds several studies. Unpack it and choose one.");
  if (!study) throw new Error("This zip holds no study.json of 1 MB or less.");
  return study;
}

/** Opens a study file, an exported zip or a config of the original CAJA. */
export async function openFile(file: File): Promise<Study> {
  if (file.size > MAX_ZIP_BYTES) throw new Error("It is too large to be a study or its zip.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
  return openStudy(isZip ? studyInZip(bytes) : bytes);
}
