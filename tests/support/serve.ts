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
 * and `headers` go with every reply. `sent` lists what was answered from the folder.
 */
export async function serve(
  folder: string,
  headers: Record<string, string> = {},
  { ranges = true } = {},
) {
  const requests: string[] = [];
  const sent: { path: string; bytes: number }[] = [];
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
    const asked = ranges && request.headers.range?.match(/\d+/g)?.map(Number);
    const range = bytes && asked && [asked[0], asked[1] ?? bytes.length - 1];
    const body = bytes && range ? bytes.subarray(range[0], range[1] + 1) : bytes;
    if (!body) return response.writeHead(404).end();
    if (range) response.setHeader("content-range", `bytes ${range.join("-")}/${bytes!.length}`);
    sent.push({ path: pathname, bytes: body.length });
    response.writeHead(range ? 206 : 200).end(body);
  });
  return { ...server, requests, sent, routes };
}

export type Site = Awaited<ReturnType<typeof serve>>;
