import postcss from "postcss";
import config from "./postcss.config.mjs";

const processor = postcss(config.plugins);
const PLACEHOLDER = /(?:\/\*)?__expression(\d+)__(?:\*\/)?/;

const isCss = ({ node, parent }) =>
  parent.tag?.name === "css" || node.leadingComments?.at(-1).value.trim() === "css";

/**
 * The rules in a Babel path to a template that has Lit's tag `css`, or the comment `css` before
 * it. Each `${…}` becomes a word inside a value, and a comment anywhere else.
 */
export function cssOf(path) {
  if (!isCss(path)) return undefined;
  const text = path.node.quasis
    .map(({ value }) => value.cooked)
    .reduce((before, after, at) => {
      const word = `__expression${at - 1}__`;
      return before + (/(^|[{};]|\*\/)\s*$/.test(before) ? `/*${word}*/` : word) + after;
    });
  // A template may also hold a mere value.
  return text.includes("{") ? text : undefined;
}

/** No minifier looks inside a string. */
function compact(root) {
  root.walk((node) => {
    if (node.type === "comment" && !PLACEHOLDER.test(node.text)) node.remove();
    const between = node.type === "decl" ? ":" : "";
    Object.assign(node.raws, { before: "", between, after: "", left: "", right: "" });
  });
  return root.toString();
}

export const lowerCss = (text) => processor.process(text, { from: undefined }).root;

/** A Babel plugin that treats the CSS in scripts as the build treats a style sheet. */
export const cssLiterals = ({ types }) => ({
  visitor: {
    TemplateLiteral(path) {
      const text = cssOf(path);
      if (!text) return;
      const parts = compact(lowerCss(text)).split(PLACEHOLDER);
      const { node } = path;
      node.expressions = parts
        .filter((_, at) => at % 2 === 1)
        .map((index) => types.cloneNode(node.expressions[index]));
      node.quasis = parts
        .filter((_, at) => at % 2 === 0)
        .map((cooked) => types.templateElement({ raw: cooked.replace(/[\\`$]/g, "\\$&"), cooked }));
    },
  },
});
