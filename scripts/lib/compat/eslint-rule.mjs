import { POLYFILLS } from "./polyfills.mjs";
import { browserLacking, compatData } from "./support.mjs";

const { api, css, javascript } = compatData;
const GLOBALS = { ...api.Window, ...api, ...javascript.builtins };

/** MDN's data has one entry for what TypeScript declares as several interfaces. */
const mdnName = (name) =>
  name
    .replace(/^Readonly|Constructor$/g, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray")
    .replace(/^(Array|Map|Set|String|RegExpString)Iterator$|^IteratorObject$/, "Iterator");

/** An ESLint rule against APIs that a browser of ours lacks and the build does not supply. */
export const browserSupport = {
  meta: { schema: [{ type: "array", items: { type: "string" } }] },
  create(context) {
    const { program, getTypeAtLocation, getSymbolAtLocation } = context.sourceCode.parserServices;
    const allowed = [...Object.keys(POLYFILLS), ...(context.options[0] ?? [])];
    const isBuiltIn = (declaration) =>
      program.isSourceFileDefaultLibrary(declaration.getSourceFile());
    const check = (node, name, feature) => {
      const browser = !allowed.includes(name) && browserLacking(feature);
      if (browser) context.report({ node, message: `${name} is missing from ${browser}.` });
    };
    const ancestry = (type) => [type, ...(type.getBaseTypes() ?? []).flatMap(ancestry)];

    return {
      "MemberExpression[computed=false]"({ object, property }) {
        const declarations = getSymbolAtLocation(property)?.declarations?.filter(isBuiltIn) ?? [];
        if (declarations.length === 0) return;
        // MDN lists a mixin's members under each interface that has them.
        const owners = [
          ...declarations.map(({ parent }) => parent.name?.text),
          ...ancestry(getTypeAtLocation(object).getNonNullableType()).map(
            ({ symbol }) => symbol?.name,
          ),
          object.name,
        ];
        const member = (owner) => {
          const members = GLOBALS[owner] ?? javascript.builtins.Intl[owner];
          return members?.[property.name] ?? members?.[`${property.name}_static`];
        };
        const owner = owners.filter(Boolean).map(mdnName).find(member);
        if (owner) check(property, `${owner}.${property.name}`, member(owner));
        else if (["globalThis", "window"].includes(object.name))
          check(property, property.name, GLOBALS[property.name]);
      },
      // The build cannot lower a colour that is put into a `style` attribute.
      "Literal, TemplateLiteral"(node) {
        const text = node.quasis?.map(({ value }) => value.raw).join() ?? String(node.value);
        const comment = context.sourceCode.getCommentsBefore(node).at(-1)?.value.trim();
        if (node.parent.tag?.name === "css" || comment === "css") return;
        const [, name] = /\b(light-dark|color-mix)\(/.exec(text) ?? [];
        if (name) check(node, `${name}() outside a style sheet`, css.types.color[name]);
      },
      Program(node) {
        const { through, variables } = context.sourceCode.getScope(node);
        const uses = [...through, ...variables.flatMap(({ references }) => references)];
        for (const { identifier, isValueReference } of uses) {
          if (isValueReference) check(identifier, identifier.name, GLOBALS[identifier.name]);
        }
      },
    };
  },
};
