// Writes the package to pkg/ and, unless --package is given, the site to dist/.
import { setUp } from "./lib/setup.mjs";

setUp();
const { buildPackage, buildSite } = await import("./lib/package.mjs");
await buildPackage();
if (!process.argv.includes("--package")) await buildSite();
