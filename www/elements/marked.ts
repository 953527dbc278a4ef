// A file of its own in the package, so that bundlers drop it from pages that show no Markdown.
export { Lexer } from "marked";
