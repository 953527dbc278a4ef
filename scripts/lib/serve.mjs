import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { root } from "./shell.mjs";

const OWNER = "/someone";
const BASE = `${OWNER}/project`;

/**
 * Serves the built site on loopback under a sub-path, as GitHub Pages does.
 * The built package is beside it at `pkg/`, for code that calls the API from a page.
 * `mount(name, folder)` adds another of the same owner's sites, and gives its address.
 */
export async function serveSite() {
  const folders = [
    [`${BASE}/pkg`, sirv(join(root, "pkg"), { dev: true })],
    [BASE, sirv(join(root, "dist"), { dev: true })],
  ];
  const server = createServer((request, response) => {
    const [prefix, send] = folders.find(([start]) => request.url.startsWith(`${start}/`)) ?? [];
    if (!send) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length);
    send(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const mount = (name, folder) => {
    folders.push([`${OWNER}/${name}`, sirv(folder, { dev: true })]);
    return `${origin}${OWNER}/${name}/`;
  };
  return { url: `${origin}${BASE}/`, mount, close: () => server.close() };
}
