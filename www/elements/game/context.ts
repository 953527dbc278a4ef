import {
  type JsonSource,
  outlineStudy,
  readStudy,
  type Study,
  type StudyFile,
} from "../../engine/index.js";
import { shippedLanguage } from "../../messages/languages.js";
import { bootWords, ENGLISH, loadWords, wordingOf } from "../../messages/load.js";
import type { Words } from "../../messages/words.js";
import type english from "../../tasks/caja/messages/en.js";

/** The task that these elements play. */
const TASK = "caja";

export type GameWords = Words<typeof english>;

/** What every part of the game is drawn from. */
export interface GameContext {
  study: Study;
  words: GameWords;
}

/** Without a readable study, the page around the element is the best guess of a language. */
async function earlyWords(file: unknown, host: Element): Promise<GameWords> {
  const around = host.closest("[lang]")?.getAttribute("lang") ?? "";
  const wording = wordingOf(file) ?? {
    ...ENGLISH,
    language: shippedLanguage(around)?.tag ?? ENGLISH.language,
  };
  return loadWords<typeof english>(wording, { task: TASK }).catch(() => bootWords() as GameWords);
}

/** Reads a game's study. `onWords` always comes first, so that a failure can be worded. */
export async function openStudy(
  file: Promise<JsonSource<StudyFile | object>>,
  host: Element,
  onWords: (words: GameWords) => void,
): Promise<GameContext> {
  const early = file
    .catch(() => undefined)
    .then((source) => earlyWords(source, host))
    .then(onWords);
  try {
    const study = await readStudy(await file);
    const { task, money } = await outlineStudy(study);
    if (task !== TASK) {
      const message = `This study's task is "${task}", not the game. Open it in the designer.`;
      throw Object.assign(new Error(message), { code: "invalid-study" });
    }
    return { study, words: await loadWords(wordingOf(study) ?? ENGLISH, { task, money }) };
  } finally {
    await early;
  }
}
