import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { inputError } from "../model/diagnostics.ts";
import type { Status } from "./catalogue-types.ts";
import type { Site } from "./site.ts";

const LOOPBACK = "127.0.0.1";
/** Any other name could be a stranger's, pointed at this machine. A forwarded port may differ. */
const OWN_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
};

export interface SiteServer {
  url: string;
  /** Serves these files from now on, and tells open pages to load them. */
  publish(site: Site): void;
  /** Tells open pages why the files that they have are out of date. */
  warn(errors: string[]): void;
  close(): void;
}

/** Serves a site from memory, so that no request can reach the disk. Port 0 is any free one. */
export async function serveSite(site: Site, port: number): Promise<SiteServer> {
  const listeners = new Set<ServerResponse>();
  let status: Status = { version: site.version, errors: [] };
  const tell = (response: ServerResponse): boolean =>
    response.write(`data: ${JSON.stringify(status)}\n\n`);

  function answer({ method, url = "", headers }: IncomingMessage, response: ServerResponse): void {
    response.setHeader("x-content-type-options", "nosniff");
    response.setHeader("cross-origin-resource-policy", "same-origin");
    response.setHeader("cache-control", "no-store");
    const refuse = (code: number, text: string): void =>
      void response.writeHead(code, { "content-type": "text/plain" }).end(text);
    if (!OWN_HOST.test(headers.host ?? "")) return refuse(403, "Open this page as localhost.");
    if (method !== "GET" && method !== "HEAD") return refuse(405, "Only GET is served.");

    const path = url.split("?")[0].slice(1) || "index.html";
    if (path === "status") {
      listeners.add(response.writeHead(200, { "content-type": "text/event-stream" }));
      response.on("close", () => listeners.delete(response));
      return void tell(response);
    }
    if (!site.files.has(path)) return refuse(404, "Not found.");
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(site.files.get(path));
  }

  const server = createServer(answer);
  await once(server.listen(port, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw inputError("ERR_PORT", `Port ${port}`, `${cause}.`);
  });
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    publish(next): void {
      site = next;
      status = { version: site.version, errors: [] };
      listeners.forEach(tell);
    },
    warn(errors): void {
      status = { ...status, errors };
      listeners.forEach(tell);
    },
    close: () => server.close().closeAllConnections(),
  };
}
