import { expect, test } from "vitest";
import { packMedia } from "../../../compiler/bundlers/packs.ts";
import { packedFetch } from "../../../runtime-kernel/host/bundled/packed-fetch.ts";

const media = new Map([1, 2, 3].map((n) => [`${n}.ogg`, new Uint8Array(n * 10).fill(n)]));
const packed = packMedia(media);

function server(honoursRanges: boolean, failures = 0) {
  const requests = [];
  const fetch = packedFetch(async (url, { headers }) => {
    requests.push(url.replace(/\w{16}/, "pack"));
    const bytes = packed.get(url.replace("audio/", ""));
    if (!bytes || failures-- > 0) return new Response(null, { status: 404 });
    if (!headers || !honoursRanges) return new Response(bytes);
    const [start, end] = headers["range"].match(/\d+/g).map(Number);
    return new Response(bytes.subarray(start, end + 1), { status: 206 });
  });
  const read = async (file) =>
    new Uint8Array(await (await fetch(`audio/${file}`, {})).arrayBuffer());
  return { requests, read };
}

test.each([
  [true, 3],
  [false, 1],
])("with ranges %s, three files take %i requests for their pack", async (ranges, count) => {
  const { requests, read } = server(ranges);
  expect(await Promise.all([...media.keys()].map(read))).toEqual([...media.values()]);
  expect(requests).toEqual(["audio/packs.json", ...Array(count).fill("audio/pack.bin")]);
});

test("a failure names its URL and is tried again, and other files pass through", async () => {
  const { requests, read } = server(false, 1);
  await expect(read("2.ogg")).rejects.toThrow("HTTP 404 for audio/packs.json");
  expect(await read("2.ogg")).toEqual(media.get("2.ogg"));
  await read("other.ogg");
  expect(requests.at(-1)).toBe("audio/other.ogg");
});

test("an error page in a pack's place is not kept, and does not turn ranges off", async () => {
  const statuses = [];
  const fetch = packedFetch(async (url, { headers, cache }) => {
    const bytes = packed.get(url);
    if (!url.endsWith(".bin")) return new Response(bytes);
    statuses.push(headers ? 206 : 200);
    if (cache !== "reload") return new Response("<!doctype html>");
    return new Response(bytes.subarray(0, 10), { status: 206 });
  });
  await expect(fetch("1.ogg", {})).rejects.toThrow("has 15 bytes, not 60");
  const retried = await fetch("1.ogg", { cache: "reload" });
  expect(new Uint8Array(await retried.arrayBuffer())).toEqual(media.get("1.ogg"));
  expect(statuses).toEqual([206, 206]);
});

test.each([".json", ".bin"])("a retry does not wait for a stalled %s", async (stalled) => {
  const fetch = packedFetch(async (url, { cache }) => {
    const stalls = cache !== "reload" && url.endsWith(stalled);
    return stalls ? new Promise(() => {}) : new Response(packed.get(url));
  });
  void fetch("2.ogg", {});
  const retried = await fetch("2.ogg", { cache: "reload" });
  expect(new Uint8Array(await retried.arrayBuffer())).toEqual(media.get("2.ogg"));
});

test("a large title gets larger packs, not more", () => {
  const files = Array.from({ length: 120 }, (_, n) => [`${n}`, Buffer.alloc(2_000_000, n)]);
  expect(packMedia(new Map(files)).size).toBeLessThanOrEqual(51);
});
