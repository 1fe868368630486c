import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedDownloads } from "../../runtime-kernel/host/bundled/packed-downloads.ts";
import { checksumOf } from "../../runtime-kernel/host/bundled/places.ts";
import { RangedDownloads } from "../../runtime-kernel/host/bundled/ranged-downloads.ts";
import { madeUp, packAll } from "../support/packed-media.ts";

const files = Array.from({ length: 12 }, (_, number) => madeUp(number, 200 + 37 * number));
const { packs, places } = packAll(files);
const [[, pack]] = packs;

/** Gives the body in pieces, and then ends, fails or stalls. */
function answer(bytes: Uint8Array, status: number, piece: number, end = "close") {
  function start(stream: ReadableStreamDefaultController) {
    for (let at = 0; at < bytes.length; at += piece) stream.enqueue(bytes.slice(at, at + piece));
    if (end === "close") stream.close();
    if (end === "error") setTimeout(() => stream.error(new TypeError("reset")));
  }
  return new Response(new ReadableStream({ start }), { status });
}

const joined = (...parts: Uint8Array[]) => new Uint8Array(Buffer.concat(parts));

/** What hosts, caches and networks do to an answer. `at` is a place in it. */
const FAULTS: Record<string, (bytes: Uint8Array, status: number, at: number) => Response> = {
  none: (bytes, status, at) => answer(bytes, status, 64 + at),
  ignoresRange: (_, __, at) => answer(pack, 200, 64 + at),
  wrongStatus: (bytes, status) => answer(bytes, status === 200 ? 206 : 200, 500),
  wholeAsPart: () => answer(pack, 206, 500),
  cutShort: (bytes, status, at) => answer(bytes.subarray(0, at), status, 500),
  reset: (bytes, status, at) => answer(bytes.subarray(0, at), status, 500, "error"),
  stall: (bytes, status, at) => answer(bytes.subarray(0, at), status, 500, "stall"),
  zeroedEnd: (bytes, status, at) => answer(bytes.slice().fill(0, at), status, 500),
  tooLong: (bytes, status) => answer(joined(bytes, pack), status, 500),
  otherRange: (bytes, _, at) => answer(pack.subarray(1 + at, 1 + at + bytes.length), 206, 500),
  page: () => new Response("<!doctype html>".repeat(2000)),
  empty: () => new Response(null, { status: 204 }),
  unsatisfiable: () => new Response(null, { status: 416 }),
};

const faults = fc.array(fc.tuple(fc.constantFrom(...Object.keys(FAULTS)), fc.noBias(fc.nat(9999))));
const wanted = fc.tuple(fc.nat(files.length - 1), fc.constantFrom(0, 0, 0, 1, 2, 3));
const bursts = fc.array(fc.array(wanted, { minLength: 1 }), { minLength: 1, maxLength: 4 });

test.each([PackedDownloads, RangedDownloads])(
  "%o gives checked bytes or an error, whatever comes, and the file once the host is well",
  async (Downloads) => {
    const isSafe = async (coming: [string, number][], asked: number[][][]) => {
      const left = [...coming];
      async function fetch(_: string, { headers }) {
        const [start, last] = headers?.range.match(/\d+/g).map(Number) ?? [0, pack.length];
        const bytes = Uint8Array.from(pack.subarray(start, last + 1));
        const [fault, at] = left.shift() ?? ["none", 500];
        return FAULTS[fault](bytes, headers ? 206 : 200, at % bytes.length);
      }
      const { signal } = new AbortController();
      const downloads = new Downloads({ fetch, stallSeconds: 0.01 } as never, signal);
      const read = async ([index, failures]: number[]) =>
        Buffer.from(await downloads.bytesOf(places[index], failures));
      // About one wrong answer in 1,300 has the right checksum, and is left to the decoder.
      const passes = (bytes: Uint8Array, own: Uint8Array) =>
        bytes.length === own.length && checksumOf(bytes) === checksumOf(own);
      const isSound = (file: number[]) =>
        read(file).then(
          (bytes) => passes(bytes, files[file[0]].bytes),
          (error) => error instanceof Error,
        );

      const reads = [];
      for (const burst of asked) {
        reads.push(...burst.map(isSound));
        await new Promise(setImmediate);
      }
      expect(await Promise.all(reads)).not.toContain(false);

      left.length = 0;
      const retried = files.map(async ({ bytes }, index) => (await read([index, 1])).equals(bytes));
      expect(await Promise.all(retried)).not.toContain(false);
    };
    await fc.assert(fc.asyncProperty(faults, bursts, isSafe), {
      numRuns: Number(process.env.BANKROLL_RUNS ?? 40),
    });
  },
);
