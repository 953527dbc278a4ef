// The part of this entry that the play page is built with, since participants download all of it.

export { saveFile } from "./download.js";
export * from "./game/index.js";
export { markdown } from "./markdown.js";
