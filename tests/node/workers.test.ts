import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("a finished call's signal cannot stop the next call in its worker", () => {
  const program = `
    import { dataset, train } from "consonance";
    const [table, earlier] = [await dataset("mortality"), new AbortController()];
    const both = (options) =>
      Promise.all([1, 2].map(() => train(table, { kind: "mlp", epochs: 100, ...options })));
    await both({ signal: earlier.signal, onProgress: () => gc() });
    await both({ onProgress: () => earlier.abort() });
    console.log("finished");`;
  const flags = ["--expose-gc", "--input-type=module"];
  expect(execFileSync(process.execPath, flags, { input: program, encoding: "utf8" })).toBe(
    "finished\n",
  );
});
