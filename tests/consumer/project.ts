import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import sirv from "sirv";
import { afterAll, beforeAll, onTestFinished } from "vitest";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const pinned = (name) => `${name}@${manifestOf(join("node_modules", name)).version}`;

async function run(command, args, cwd) {
  try {
    return (await promisify(execFile)(command, args, { cwd })).stdout;
  } catch (error) {
    // Compilers report on stdout, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Runs one of this repository's own tools in a project. */
export const runTool = (tool, args, project) =>
  run(process.execPath, [resolve("node_modules", tool), ...args], project);

/** Packs the last build. A copy without scripts is packed, because `prepare` would build again. */
async function pack(scratch) {
  const copy = join(scratch, "package");
  const manifest = { ...manifestOf("."), scripts: undefined };
  for (const folder of ["pkg", "docs"]) cpSync(folder, join(copy, folder), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  return join(copy, (await run("npm", ["pack", "--silent"], copy)).trim());
}

/**
 * Packs once for a test file. The function that it gives makes a project outside the repository
 * from folders of `projects/`, and installs the tarball and any `packages` in it.
 */
export function useProjects() {
  let scratch, tarball;
  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), "consonance-projects-"));
    tarball = await pack(scratch);
  });
  afterAll(() => rmSync(scratch, { recursive: true }));

  return async (folders, packages = []) => {
    const project = mkdtempSync(join(scratch, "project-"));
    for (const folder of folders) {
      cpSync(join(import.meta.dirname, "projects", folder), project, { recursive: true });
    }
    const overrides = { lit: manifestOf("node_modules/lit").version };
    writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module", overrides }));
    const flags = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"];
    await run("npm", ["install", ...flags, tarball, ...packages.map(pinned)], project);
    return project;
  };
}

/** Serves a folder on a loopback origin of its own, open to other origins as a CDN is. */
export async function serve(folder) {
  const setHeaders = (response) => response.setHeader("Access-Control-Allow-Origin", "*");
  const server = createServer(sirv(folder, { dev: true, setHeaders }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
