import {
  type CollectedFile,
  findStudy,
  preset,
  type PresetName,
  readStudy,
  simulateRecords,
  type Study,
} from "consonance";

/** A study and what it collected. Either may come first. */
export interface Collection {
  study?: Study;
  files: CollectedFile[];
  /** Set while the page shows simulated players in place of the visitor's files. */
  sample?: PresetName;
}

const SAMPLE_PLAYERS = 25;
/** An exported site is far smaller, and a larger zip need not be opened twice. */
const MOST_STUDY_BYTES = 5 << 20;
const MOST_TRIED = 8;

/** Whether it holds anything that the visitor added. */
export const isOwn = ({ study, files, sample }: Collection): boolean =>
  !sample && (study !== undefined || files.length > 0);

export async function sampleOf(sample: PresetName): Promise<Collection> {
  const study = await readStudy(await preset(sample));
  return { study, files: await simulateRecords(study, { players: SAMPLE_PLAYERS }), sample };
}

/** Adds files. If one of them is a study, it becomes the study. */
export async function withFiles(
  collection: Collection,
  added: CollectedFile[],
): Promise<Collection> {
  const { study, files } = collection.sample ? { study: undefined, files: [] } : collection;
  const named = added.filter((file) => file instanceof File);
  const likely = named.filter(({ name }) => /study[^/]*\.json$|\.zip$/i.test(name));
  // With no study yet, one may go by any name.
  const others = study ? [] : named.filter(({ name }) => name.endsWith(".json"));
  let tries = 0;
  for (const file of [...likely, ...others]) {
    // Asked only now, since each size is a trip to the disk that holds the page up.
    if (file.size > MOST_STUDY_BYTES) continue;
    if (++tries > MOST_TRIED) break;
    const found = await findStudy(file).catch(() => undefined);
    if (found) return { study: found, files: [...files, ...added] };
  }
  return { study, files: [...files, ...added] };
}

export async function withStudy(collection: Collection, file: File): Promise<Collection> {
  return { study: await findStudy(file), files: collection.sample ? [] : collection.files };
}
