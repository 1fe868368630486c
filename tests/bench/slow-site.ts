import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { listen } from "../support/serve.ts";

/** A slow mobile connection, as Lighthouse defines it. */
export const ROUND_TRIP_MS = 150;
export const BYTES_A_SECOND = 1_600_000 / 8;
const PACKET_BYTES = 2800;
const TYPES = { js: "text/javascript", html: "text/html" };

/**
 * Serves files over one slow link that all requests share, with ranges, and text gzipped. The
 * server does the throttling, so that it holds for worklets too.
 */
export async function slowSite(files: Map<string, Uint8Array>) {
  const typeOf = (path: string) => TYPES[path.split(".").pop()!];
  const bodies = new Map(
    [...files].map(([path, bytes]) => [path, typeOf(path) ? gzipSync(bytes, { level: 9 }) : bytes]),
  );
  const tally = { bytes: 0, requests: 0 };
  let freeAt = 0;

  const server = await listen(async ({ url, headers }, response) => {
    const { pathname } = new URL(url!, "http://localhost");
    let body = bodies.get(pathname);
    if (!body) return response.writeHead(404).end();
    const [from, to] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    if (typeOf(pathname)) {
      response.setHeader("content-type", typeOf(pathname)).setHeader("content-encoding", "gzip");
    } else if (to !== undefined) {
      response.statusCode = 206;
      response.setHeader("content-range", `bytes ${from}-${to}/${body.length}`);
      body = body.subarray(from, to + 1);
    }
    if (!pathname.endsWith(".html")) {
      tally.requests++;
      tally.bytes += body.length;
    }
    response.setHeader("content-length", body.length).setHeader("cache-control", "max-age=3600");
    await sleep(ROUND_TRIP_MS);
    // Each packet is booked from the end of the last, so a late timer loses no bandwidth.
    for (let at = 0, readyAt = performance.now(); at < body.length; at += PACKET_BYTES) {
      const packet = body.subarray(at, at + PACKET_BYTES);
      readyAt = freeAt = Math.max(freeAt, readyAt) + (1000 * packet.length) / BYTES_A_SECOND;
      await sleep(readyAt - performance.now());
      response.write(packet);
    }
    return response.end();
  });

  /** What has been asked for since the last call, the page aside. */
  function fetched() {
    const since = { ...tally };
    tally.bytes = tally.requests = 0;
    return since;
  }
  return { ...server, fetched };
}
