// Builds everything, opens the site, and rebuilds it when a file in www/ changes.
import { join } from "node:path";
import { setUp } from "./lib/setup.mjs";
import { root } from "./lib/shell.mjs";

setUp();
const { buildPackage } = await import("./lib/package.mjs");
await buildPackage();

const { default: webpack } = await import("webpack");
const { default: DevServer } = await import("webpack-dev-server");
const { packageConfigs, siteConfig } = await import("../webpack.config.js");

webpack(packageConfigs).watch({}, (error, stats) => {
  if (error || stats.hasErrors()) console.error(error ?? stats.toString("errors-only"));
});
const options = {
  host: "localhost",
  port: process.env.PORT ?? "auto",
  open: !process.env.CI,
  hot: false,
  // As on the built site, other pages may load the figures from here.
  static: {
    directory: join(root, "pkg"),
    publicPath: "/pkg",
    watch: false,
    staticOptions: { setHeaders: (response) => response.set("Access-Control-Allow-Origin", "*") },
  },
};
await new DevServer(options, webpack({ ...siteConfig, stats: "errors-warnings" })).start();
