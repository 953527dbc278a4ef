// Makes today's browser lack what the oldest ones in .browserslistrc lack.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { browserLacking, compatData } from "../../scripts/lib/compat/support.mjs";

const OWNERS = { ...compatData.api, ...compatData.javascript.builtins };

/** `[global]` or `[global, member]` for each of them, from MDN's data. */
const MISSING = Object.entries<object>(OWNERS).flatMap(([owner, members]) =>
  browserLacking(members)
    ? [[owner]]
    : Object.entries(members)
        .filter(([, member]) => browserLacking(member))
        .map(([name]) => [owner, name.replace(/_static$/, "")]),
);

/** Runs in the page. */
function remove(missing) {
  const hidden = {
    TypedArray: Object.getPrototypeOf(Int8Array),
    Iterator: globalThis.Iterator,
    Window: globalThis,
  };
  for (const [name, member] of missing) {
    const owner = hidden[name] ?? globalThis[name];
    if (!member) delete globalThis[name];
    else if (owner) for (const holder of [owner, owner.prototype ?? {}]) delete holder[member];
  }
}

/** For `site.open`'s option `prepare`. */
export const withoutNewApis = (page) => page.addInitScript(remove, MISSING);

const NEW_CSS =
  /(?<![\w-])(light-dark\(|color-mix\(|subgrid\b|container-type\b)|(?<=[@:])(container\b|has\()|(?<=\d)(cqi|dvh)\b/g;

/** A study's zip with its newer CSS misspelt, so that it is dropped and its `@supports` tests fail. */
export function withoutNewCss(zip) {
  const files = unzipSync(zip);
  for (const name of Object.keys(files).filter((name) => /\.(css|js)$/.test(name))) {
    files[name] = strToU8(strFromU8(files[name]).replace(NEW_CSS, "no$&"));
  }
  return zipSync(files, { level: 0 });
}
