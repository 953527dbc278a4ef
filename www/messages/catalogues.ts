// The only file that imports catalogues. A page gets each as a script of its own, and the package
// gets them all as texts.js.

import type { Catalogue } from "./catalogue.js";

interface CatalogueModule {
  default: Catalogue;
}

async function orNone(loading: Promise<unknown>): Promise<Catalogue | undefined> {
  try {
    return ((await loading) as CatalogueModule).default;
  } catch (error) {
    if ((error as { code?: string }).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

export const sharedCatalogue = (language: string): Promise<Catalogue | undefined> =>
  orNone(import(/* webpackChunkName: "texts-[request]" */ `./shared/${language}.ts`));

/** A task need not ship every language, or any text at all. */
export const taskCatalogue = (task: string, language: string): Promise<Catalogue | undefined> =>
  orNone(
    import(
      /* webpackChunkName: "[request]", webpackInclude: /messages[\\/][a-z]{2,3}\.ts$/ */
      `../tasks/${task}/messages/${language}.ts`
    ),
  );
