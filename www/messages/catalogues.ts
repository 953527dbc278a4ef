// Imports the translated catalogues. A page gets each as a script of its own, and the package gets
// them all as texts.js.

import { type Catalogue, orNone } from "./catalogue.js";

export const sharedCatalogue = (language: string): Promise<Catalogue | undefined> =>
  orNone(
    import(
      /* webpackChunkName: "texts-[request]", webpackExclude: /[\\/]en\.ts$/ */ `./shared/${language}.ts`
    ),
  );

/** A task need not ship every language, or any text at all. */
export const taskCatalogue = (task: string, language: string): Promise<Catalogue | undefined> =>
  orNone(
    import(
      /* webpackChunkName: "[request]", webpackInclude: /messages[\\/](?!en\.)[a-z]{2,3}\.ts$/ */
      `../tasks/${task}/messages/${language}.ts`
    ),
  );
