// Imports the English catalogues. The package has them as texts.en.js, so that an English page
// loads no translation.

import { type Catalogue, orNone } from "./catalogue.js";

export const sharedCatalogue = (): Promise<Catalogue | undefined> =>
  orNone(import(/* webpackChunkName: "texts-en-ts" */ "./shared/en.js"));

export const taskCatalogue = (task: string): Promise<Catalogue | undefined> =>
  orNone(import(/* webpackChunkName: "[request]" */ `../tasks/${task}/messages/en.ts`));
