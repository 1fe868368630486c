import { expect, test, vi } from "vitest";
import { PackedDownloads } from "../../../runtime-kernel/host/bundled/packed-downloads.ts";
import { madeUp, packAll } from "../../support/packed-media.ts";

const files = Array.from({ length: 20 }, (_, number) => madeUp(number, 1000));
const { packs, places } = packAll(files);
const [[name, pack]] = packs;
const ALL = [...files.keys()];

function ranged({ headers }) {
  if (!headers) return new Response(pack);
  const [start, last] = headers.range.match(/\d+/g).map(Number);
  return new Response(pack.subarray(start, last + 1), { status: 206 });
}

function client(answer = ranged, options = {}, named = places) {
  const fetch = vi.fn(async (_url, init) => answer(init));
  const lifetime = new AbortController();
  const downloads = new PackedDownloads({ fetch, ...options }, lifetime.signal);
  async function read(index, failures = 0) {
    const bytes = await downloads.bytesOf(`audio/${named[index]}`, failures);
    expect(Buffer.from(bytes).equals(files[index].bytes)).toBe(true);
  }
  return {
    fetch,
    lifetime,
    downloads,
    read,
    readAll: (indexes, failures?) => Promise.all(indexes.map((index) => read(index, failures))),
    ranges: () => fetch.mock.calls.map(([, { headers }]) => headers?.range.slice(6) ?? "whole"),
  };
}

test.each([
  ["one file takes only its bytes", [3], ["3000-3999"]],
  ["neighbours take one request", [5, 3, 4], ["3000-5999"]],
  ["a narrow gap is fetched, and a wide one is not", [0, 1, 2, 4, 12], ["0-4999", "12000-12999"]],
  ["most of a pack is fetched whole, so that it can be cached", ALL.slice(2), ["whole"]],
])("%s", async (_, indexes, expected) => {
  const { readAll, ranges, fetch } = client();
  await readAll(indexes);
  expect(ranges()).toEqual(expected);
  expect(fetch.mock.calls[0][0]).toBe(`audio/${name}`);
});

test("a stream's pack is fetched whole, once for all its passes", async () => {
  const shelf = { files: files.map((file) => file.name), whole: true };
  const { read, ranges } = client(
    ranged,
    {},
    packAll(files.map((file) => ({ ...file, shelf }))).places,
  );
  for (const index of [7, ...ALL, ...ALL]) await read(index);
  expect(ranges()).toEqual(["whole"]);
});

test("a host that ignores ranges sends a pack once", async () => {
  const cancel = vi.fn();
  const start = (stream) => (stream.enqueue(pack), stream.close());
  const { readAll, fetch } = client(() => new Response(new ReadableStream({ start, cancel })));
  await readAll([1, 15]);
  await readAll(ALL);
  expect([fetch.mock.calls.length, cancel.mock.calls.length]).toEqual([2, 1]);
});

test("a file goes on as soon as its own bytes have come, and the rest fail if theirs do not", async () => {
  let body;
  const { read } = client(
    () => new Response(new ReadableStream({ start: (made) => void (body = made) })),
  );
  const reads = ALL.map((index) => read(index));
  await vi.waitUntil(() => body);
  body.enqueue(pack.subarray(0, 2500));
  await Promise.all(reads.slice(0, 2));
  body.close();
  const rest = await Promise.allSettled(reads.slice(2));
  expect(rest.map(({ reason }) => reason.message)).toEqual(Array(18).fill("cut short"));
});

test("a range that is refused is asked for as a whole pack", async () => {
  const { read, ranges } = client((init) =>
    init.headers ? Promise.reject(new TypeError()) : ranged(init),
  );
  await read(3);
  await read(9);
  expect(ranges()).toEqual(["3000-3999", "whole"]);
});

test.each([
  ["an error page", () => new Response("<!doctype html>".repeat(2000))],
  ["another range", () => new Response(files[8].bytes, { status: 206 })],
])("%s in a file's place is refused, and not kept", async (_, wrong) => {
  const { read, fetch } = client();
  fetch.mockImplementationOnce(async () => wrong());
  await expect(read(3)).rejects.toThrow("other bytes came in its place");
  await read(3);
});

test("retries go past caches together, and trust nothing that was kept", async () => {
  const { readAll, fetch, ranges } = client();
  for (const failures of [0, 1, 2, 3]) await readAll([3, 4], failures);
  expect(ranges()).toEqual(["3000-4999", "3000-4999", "3000-4999", "whole"]);
  expect(fetch.mock.calls.map(([url, { cache }]) => [url.includes(".bin?retry="), cache])).toEqual([
    [false, undefined],
    [false, "reload"],
    [true, "reload"],
    [false, "reload"],
  ]);
});

test("a stall fails all who wait, and so does disposal", async () => {
  const { read, readAll, lifetime, fetch } = client(() => new Promise(() => {}), {
    stallSeconds: 0.02,
  });
  await expect(readAll([3, 4])).rejects.toThrow("nothing came for 0.02 s");
  fetch.mockImplementation(() => (lifetime.abort(), new Promise(() => {})));
  await expect(read(3)).rejects.toThrow("abort");
});

test("a file that is in no pack is fetched by its name", async () => {
  const { downloads, fetch } = client(() => new Response("code"));
  expect((await downloads.bytesOf("audio/ogg-vorbis-1.js", 0)).byteLength).toBe(4);
  expect(fetch.mock.calls[0][0]).toBe("audio/ogg-vorbis-1.js");
});
