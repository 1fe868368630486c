import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Downloads } from "../../../runtime-kernel/host/loading/downloads.ts";
import { retrying } from "../../../runtime-kernel/host/loading/retrying.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const never = new Promise<Response>(() => {});
const after = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const advance = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** A byte every four seconds, and then the end or nothing more. */
function trickle(bytes: number, ends = true) {
  async function pull(controller) {
    if (!bytes--) return ends ? controller.close() : never;
    await after(4);
    controller.enqueue(Uint8Array.of(7));
  }
  return new Response(new ReadableStream({ pull }));
}

/** Starts a download whose outcome can be read at any time. */
function started(downloads: Downloads, url = "file", failures = 0) {
  const state = { outcome: undefined };
  downloads.bytesOf(url, failures).then(
    (bytes) => (state.outcome = bytes.byteLength),
    (error) => (state.outcome = error.message),
  );
  return state;
}

const over = (fetch, options = {}) =>
  new Downloads({ fetch, ...options }, new AbortController().signal);

test.each([
  ["headers", () => never, 0],
  ["body", async () => trickle(2, false), 8],
])("a request whose %s stalled is aborted after 5 seconds", async (_, answer, lastByte) => {
  let signal;
  const state = started(over((_url, init) => (({ signal } = init), answer())));
  await advance(lastByte + 4.9);
  expect(state.outcome).toBeUndefined();
  await advance(1.2);
  expect([state.outcome, signal.aborted, vi.getTimerCount()]).toEqual([
    "nothing came for 5 s",
    true,
    0,
  ]);
});

test("a slow response, and one that is queued behind it, are left to finish", async () => {
  const downloads = over(async (url) => {
    if (url === "queued") await after(40);
    return trickle(url === "slow" ? 10 : 1);
  });
  const states = ["slow", "queued"].map((url) => started(downloads, url));
  await advance(45);
  expect(states).toEqual([{ outcome: 10 }, { outcome: 1 }]);
});

test("later requests do not hide a stall", async () => {
  const downloads = over(async (url) => (url === "stalled" ? never : trickle(10)));
  const [stalled] = ["stalled", "slow"].map((url) => started(downloads, url));
  await advance(6.1);
  expect(stalled.outcome).toBe("nothing came for 5 s");
});

test("stallSeconds can be without end", async () => {
  const state = started(over(() => never, { stallSeconds: Infinity }));
  await advance(86_400);
  expect(state.outcome).toBeUndefined();
});

test("retries go past the cache, and outlast a 404 of one second", async () => {
  const start = Date.now();
  const requests = [];
  const downloads = over(async (_, { cache }) => {
    requests.push([Date.now() - start, cache]);
    return new Response("ok", { status: Date.now() - start < 1000 ? 404 : 200 });
  });
  const { signal } = new AbortController();
  const result = retrying((failures) => downloads.bytesOf("file", failures), signal);
  await advance(2);
  expect((await result).byteLength).toBe(2);
  expect(requests.map(([, cache]) => cache)).toEqual([undefined, "reload", "reload", "reload"]);
});

test("disposal ends requests and retries, and leaves no timer", async () => {
  const lifetime = new AbortController();
  const downloads = new Downloads({ fetch: () => never }, lifetime.signal);
  const outcomes = Promise.allSettled([
    retrying((failures) => downloads.bytesOf("file", failures), lifetime.signal),
    retrying(() => Promise.reject(new Error("404")), lifetime.signal),
  ]);
  await advance(0.1);
  lifetime.abort();
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(vi.getTimerCount()).toBe(0);
});
