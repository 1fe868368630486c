import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export type Route = (request: IncomingMessage, response: ServerResponse) => unknown;

/** Listens on a free loopback port. */
export async function listen(route: Route) {
  const server = createServer(route);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, close: () => server.close().closeAllConnections() };
}

/**
 * Serves a folder on loopback, with an empty page at the root. `routes` answer their own paths,
 * and `headers` go with every reply.
 */
export async function serve(folder: string, headers: Record<string, string> = {}) {
  const requests: string[] = [];
  const routes = new Map<string, Route>();
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url!, "http://localhost");
    requests.push(pathname);
    response.setHeaders(new Map(Object.entries(headers)));
    if (pathname === "/")
      return response
        .setHeader("content-type", "text/html")
        .end("<!doctype html><button>Play</button>");
    response.setHeader("content-type", TYPES[extname(pathname)] ?? "application/octet-stream");
    if (routes.has(pathname)) return routes.get(pathname)!(request, response);
    const bytes = await readFile(join(folder, pathname)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  return { ...server, requests, routes };
}

export type Site = Awaited<ReturnType<typeof serve>>;
