// The plainest of file hosts: one folder under a sub-path, with no type for .wasm and no other header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/one/puzzle/";
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

/**
 * @param {string} folder
 * @param {(name: string, bytes: Buffer) => Buffer | string | undefined} alter gives nothing for a 404
 */
export async function startHost(folder, alter = (_, bytes) => bytes) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(PATH.length) || "index.html";
    const bytes = pathname.startsWith(PATH) && (await readFile(join(folder, name)).catch(() => undefined));
    const body = bytes ? alter(name, bytes) : undefined;
    response.writeHead(body === undefined ? 404 : 200, { "content-type": TYPES.get(extname(name)) ?? "text/plain" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${PATH}`,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
