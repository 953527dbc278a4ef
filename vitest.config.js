import { defineConfig } from "vitest/config";

const project = (name, files) => ({
  extends: true,
  test: {
    name,
    include: files.map((pattern) => `tests/${pattern}.test.ts`),
    provide: { browser: name },
  },
});

export default defineConfig({
  test: {
    projects: [
      project("node", ["node/**/*"]),
      project("chromium", ["browser/**/*", "consumer/*"]),
      project("firefox", ["browser/**/*", "consumer/projects"]),
      project("webkit", ["webkit/**/*"]),
    ],
    // One file at a time: the engine already uses every core.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    // The built package is loaded by Node itself, as a user's program would load it.
    server: { deps: { external: [/\/pkg\//] } },
  },
});
