import HtmlPlugin from "html-webpack-plugin";
import CssPlugin from "mini-css-extract-plugin";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PAGES, renderPage } from "./www/site/shell/pages.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const typescript = {
  test: /\.ts$/,
  loader: "ts-loader",
  options: { transpileOnly: true, compilerOptions: { noEmit: false } },
};

const common = {
  mode: "production",
  context: here("."),
  resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
  performance: false,
};

/** One self-contained file of the package. */
function packageFile(filename, entry, target, extra = {}) {
  return {
    ...common,
    entry,
    target: [target, "es2022"],
    experiments: { outputModule: true },
    output: { path: here("pkg"), filename, module: true, library: { type: "module" } },
    module: {
      rules: [typescript],
      // `new URL(file, import.meta.url)` is left as written, for the user's own bundler to follow.
      parser: { javascript: { url: false, worker: false, importMeta: false } },
    },
    ...extra,
  };
}

export const packageConfigs = [
  packageFile("index.js", "./www/engine/index.ts", "web"),
  packageFile("index.node.js", "./www/engine/index.ts", "node20"),
  packageFile("worker.js", "./www/engine/worker/browser.ts", "web"),
  packageFile("worker.node.js", "./www/engine/worker/node.ts", "node20"),
  packageFile("elements.js", "./www/elements/index.ts", "web", {
    // The elements share the page's one engine and its workers.
    externals: ({ request }, done) =>
      done(null, request.endsWith("/engine/index.js") ? "module ./index.js" : undefined),
  }),
];

export const siteConfig = {
  ...common,
  entry: Object.fromEntries(PAGES.map(({ name, folder }) => [name, `./www/site/${folder}main.ts`])),
  target: ["web", "es2022"],
  output: {
    path: here("dist"),
    filename: "assets/[name].[contenthash:8].js",
    assetModuleFilename: "assets/[name].[contenthash:8][ext]",
    clean: true,
  },
  module: { rules: [typescript, { test: /\.css$/, use: [CssPlugin.loader, "css-loader"] }] },
  plugins: [
    new CssPlugin({ filename: "assets/[name].[contenthash:8].css" }),
    ...PAGES.map(
      (page) =>
        new HtmlPlugin({
          filename: `${page.folder}index.html`,
          chunks: [page.name],
          cache: false,
          templateContent: ({ compilation }) => {
            const body = here(`www/site/${page.folder}body.html`);
            compilation.fileDependencies.add(body);
            return renderPage(page, readFileSync(body, "utf8"));
          },
        }),
    ),
    // Tells GitHub Pages to serve the files as they are.
    new HtmlPlugin({ filename: ".nojekyll", templateContent: "", inject: false }),
    // With no study beside it, the participant's page is the demo.
    new HtmlPlugin({ filename: "play/study.json", templateContent: "null", inject: false }),
  ],
};
