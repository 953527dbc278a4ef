import { parseCircular, parseDependencyTree } from "dpdm";
import { expect, test } from "vitest";

test("no files of www/tasks import one another in a circle, even for types", async () => {
  const tree = await parseDependencyTree("www/tasks/**/*.ts", { include: /www[\\/]tasks[\\/]/ });
  const edges = Object.values(tree).flatMap((imports) => imports ?? []);
  expect(edges.filter(({ id }) => id?.startsWith("www/tasks/")).length).toBeGreaterThan(0);
  expect(edges.filter(({ id }) => !id)).toEqual([]);
  expect(parseCircular(tree)).toEqual([]);
});
