import { createHash } from "node:crypto";
import { list } from "postcss";
import presetEnv from "postcss-preset-env";
import valueParser from "postcss-value-parser";

/** `color-mix(in srgb, A 7%, B)` as whichever of its colours has the larger share. */
function mainColor({ nodes }) {
  const colors = [];
  for (const node of nodes) {
    if (node.type === "div") colors.push({});
    else if (node.type !== "space" && colors.length > 0) {
      const isShare = node.type === "word" && node.value.endsWith("%");
      Object.assign(colors.at(-1), isShare ? { share: parseFloat(node.value) } : { node });
    }
  }
  const [first, second] = colors;
  return (first.share ?? 100 - (second.share ?? 50)) >= 50 ? first.node : second.node;
}

const unmixed = (nodes) =>
  valueParser.stringify(nodes, (node) =>
    node.type === "function" && node.value === "color-mix" ? unmixed(mainColor(node)) : undefined,
  );

/** A mix of variables cannot be worked out beforehand. Left alone, it would paint a fill black. */
const withoutMixes = (declarations) =>
  declarations
    .filter(({ value }) => value.includes("color-mix("))
    .map((mix) => mix.clone({ value: unmixed(valueParser(mix.value).nodes) }));

function asTransform(declarations) {
  const steps = ["translate", "rotate", "scale"]
    .flatMap((name) => declarations.filter(({ prop }) => prop === name))
    .map(({ prop, value }) => `${prop}(${list.space(value).join()})`);
  return steps.length ? [{ prop: "transform", value: steps.join(" ") }] : [];
}

/** By a test for a feature, what a rule declares where the test fails. */
const STAND_INS = { "color: color-mix(in srgb, red, red)": withoutMixes, "scale: 1": asTransform };

/** What postcss-preset-env leaves, since it has no exact equivalent. */
const approximations = {
  postcssPlugin: "approximations",
  Once(root, { AtRule }) {
    const unless = (feature, node) =>
      new AtRule({ name: "supports", params: `not (${feature})` }).append(node);

    root.walkRules((rule) => {
      if (["keyframes", "supports"].includes(rule.parent.name)) return;
      for (const [feature, standIns] of Object.entries(STAND_INS)) {
        const declarations = standIns(rule.nodes.filter(({ type }) => type === "decl"));
        if (declarations.length === 0) continue;
        rule.after(
          unless(
            feature,
            rule
              .clone()
              .removeAll()
              .append(...declarations),
          ),
        );
      }
    });

    // A container is no wider than the screen, so a narrow screen has narrow containers.
    root.walkAtRules("container", (query) => {
      if (!/^\(width <=? [\w.]+\)$/.test(query.params)) return;
      query.after(unless("container-type: inline-size", query.clone({ name: "media" })));
    });
  },
};

/** The variables that stand in for light-dark() count from 0 in each sheet, and would clash. */
const uniqueToggles = {
  postcssPlugin: "unique-toggles",
  OnceExit(root) {
    const sheet = createHash("sha256").update(root.source.input.css).digest("hex").slice(0, 6);
    const rename = (text) => text.replaceAll("--csstools-light-dark-toggle-", `--dark-${sheet}`);
    root.walkDecls(
      (node) => void node.assign({ prop: rename(node.prop), value: rename(node.value) }),
    );
  },
};

export default { plugins: [approximations, presetEnv(), uniqueToggles] };
