import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setUp } from "./setup.mjs";

/**
 * Builds the package and loads the data sets, by name. Recidivism needs the command's argument:
 * the path of ProPublica's compas-scores-two-years.csv, or --download to fetch it.
 */
export async function dataSets() {
  const [compas] = process.argv.slice(2);
  const isPath = compas && compas !== "--download";
  const file = isPath ? readFileSync(resolve(process.env.INIT_CWD ?? ".", compas)) : undefined;
  if (!compas) {
    console.error(
      "For recidivism, add `-- path/to/compas-scores-two-years.csv` or `-- --download`.",
    );
  }

  setUp();
  const { buildPackage } = await import("./package.mjs");
  await buildPackage();
  const { dataset } = await import("consonance");
  return {
    ...(compas && { recidivism: await dataset("recidivism", { file }) }),
    credit: await dataset("credit"),
    mortality: await dataset("mortality"),
  };
}
