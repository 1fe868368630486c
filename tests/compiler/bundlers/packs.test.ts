import { expect, test } from "vitest";
import { markMedia, packCode } from "../../../compiler/bundlers/packs.ts";
import { shelvesOf } from "../../../compiler/bundlers/shelves.ts";
import { placeOf } from "../../../runtime-kernel/host/bundled/places.ts";
import { compiled } from "../../support/compiled.ts";
import { madeUp, packAll, packNames, READER, sourceOf } from "../../support/packed-media.ts";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sizeOf = (packs) => [...packs.values()].reduce((sum, { length }) => sum + length, 0);
const bank = many(120, (number) => madeUp(number, 10_000 + number));

test("packs hold the files that a script names, each at its place, and nothing else", () => {
  const used = bank.filter((_, index) => index % 3 === 0);
  const { packs, places } = packNames(
    used.map(({ name }) => name),
    sourceOf(bank),
  );
  expect(sizeOf(packs)).toBe(sizeOf(used.map(({ bytes }) => bytes)));
  for (const [index, { pack, start, end }] of places.map(placeOf).entries()) {
    expect(packs.get(pack).subarray(start, end).equals(used[index].bytes)).toBe(true);
  }
});

test.each([
  ["changed", bank.with(7, madeUp(7, 15_000, "1", 1))],
  ["added", [madeUp(500, 15_000), ...bank]],
  ["removed", bank.slice(1)],
])("one sound %s in a title of one bank renames one pack of three", (_, next) => {
  const [before, after] = [packAll(bank).packs, packAll(next).packs];
  const kept = new Map([...after].filter(([name]) => before.has(name)));
  expect([before.size, after.size, kept.size]).toEqual([3, 3, 2]);
  expect(sizeOf(kept) / sizeOf(after)).toBeGreaterThan(0.5);
});

test("a thousand banks share a few packs, and a large bank has several", () => {
  const small = many(1000, (number) => madeUp(number, 40_000, `${number}`));
  expect(packAll(small).packs.size).toBe(10);
  expect(packAll(many(200, (number) => madeUp(number, 100_000))).packs.size).toBe(5);
});

test("a script's places follow from its own text, which keeps its length", () => {
  const source = sourceOf(bank);
  const [first, second] = [bank.slice(0, 50), bank.slice(50)].map((files) =>
    markMedia(files.map(({ name }) => `eval("f(\\"${name}\\")");`).join(""), source),
  );
  const [alone] = packCode([first, READER], source).code;
  expect(packCode([first, second, READER], source).code[0]).toBe(alone);
  expect(alone).toHaveLength(first.length);
  expect(alone).toMatch(/^eval\("f\(\\"\w+\.bin#\w+\\" *\)"\);/);
  // Or a script could keep its hashed name, and name other packs than the cached one does.
  const moved = sourceOf([madeUp(0, 10_000, "2")]);
  expect(markMedia(bank[0].name, moved)).not.toBe(markMedia(bank[0].name, source));
});

test("code that cannot read packs keeps the files' names", () => {
  const source = sourceOf(bank);
  const { code, packs } = packCode([markMedia(`["${bank[0].name}"]`, source)], source);
  expect([JSON.parse(code[0]), packs.size]).toEqual([[bank[0].name], 0]);
});

test("each bank has its pack, and the rest of a stream has one that is fetched whole", async () => {
  const noise = (frames, sampleRate = 48_000) => ({
    samples: Float32Array.from({ length: frames }, () => Math.random() - 0.5),
    sampleRate,
  });
  const { program, Events } = await compiled({
    events: {
      a: noise(10_000),
      b: noise(10_000),
      c: noise(10_000),
      d: noise(10_000),
      long: noise(40_000, 3000),
    },
    banks: { One: { events: ["a", "c", "long"] }, Two: { events: ["b", "d"] } },
  });
  const shelves = shelvesOf(program);
  const source = {
    bytesOf: (name) => program.mediaFiles.get(name),
    shelfOf: (name) => shelves.get(name),
  };
  const [a, b, c, d, long] = ["a", "b", "c", "d", "long"].map(
    (name) => Events[name].actions[0].node.source,
  );
  const names = [a, b, c, d, ...long.chunks].map(({ file }) => file);
  const places = packNames(names, source).places.map(placeOf);
  const packs = places.map(({ pack }) => places.findIndex((other) => other.pack === pack));
  expect(packs).toEqual([0, 1, 0, 1, 0, 5, 5, 5, 5, 5, 5, 5]);
  expect(places.map(({ whole }) => whole)).toEqual(packs.map((pack) => pack === 5));
});
