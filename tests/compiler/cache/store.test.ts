import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { digest } from "../../../compiler/cache/digest.ts";
import { FileMap } from "../../../compiler/cache/file-map.ts";
import { openStore } from "../../../compiler/cache/open.ts";
import { Store } from "../../../compiler/cache/store.ts";
import { identifyTools } from "../../../compiler/cache/tools.ts";
import { bytesOf, folderOf } from "../../support/inputs.ts";

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("an entry is found only by its own key and tools", () => {
  const folder = folderOf();
  new Store(folder, "tools").set("a", new Map([[1, null]]));
  const [a] = readdirSync(folder);
  const store = new Store(folder, "tools");
  expect([store.get("a"), store.get("b")]).toEqual([new Map([[1, null]]), undefined]);
  expect(new Store(folder, "other tools").get("a")).toBeUndefined();

  store.set("b", 2);
  const b = readdirSync(folder).find((name) => name !== a)!;
  writeFileSync(join(folder, b), readFileSync(join(folder, a)));
  expect(store.get("b")).toBeUndefined();
});

test("the folder keeps to its bound, by dropping what was used longest ago", () => {
  const folder = folderOf({ "notes.txt": bytesOf("Not ours.") });
  const bound = 400_000;
  const size = () =>
    readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const stores = [new Store(folder, "", bound), new Store(folder, "", bound)];
  const hashes = Array.from({ length: 60 }, (_, index) => {
    const hash = stores[index % 2].keep(new Uint8Array(20_000).fill(index));
    if (index) utimesSync(join(folder, hash), index, index);
    expect(size()).toBeLessThanOrEqual(bound);
    return hash;
  });
  const isKept = (hash) => !!stores[0].kept(hash);
  expect([0, 1, 30, 58, 59].map((index) => isKept(hashes[index]))).toEqual([
    true,
    false,
    false,
    true,
    true,
  ]);
  expect(isKept(stores[0].keep(new Uint8Array(bound)))).toBe(false);
  expect(readdirSync(folder)).toContain("notes.txt");
});

test("a folder that is cleared, or stops taking files, costs only misses", () => {
  const folder = join(folderOf(), "cache");
  const store = new Store(folder, "");
  for (const key of ["a", "b"]) store.set(key, 1);
  expect(store.get("b")).toBe(1);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  store.set("c", 1);
  expect([store.get("b"), store.get("c")]).toEqual([undefined, undefined]);
});

test("the cache is in the nearest package's node_modules, and makes none", () => {
  stubEnv("BANKROLL_CACHE", "");
  const game = folderOf({ "package.json": bytesOf("{}"), "src/main.ts": bytesOf("") });
  expect(openStore(game)).toBeUndefined();
  expect(readdirSync(game).sort()).toEqual(["package.json", "src"]);

  mkdirSync(join(game, "node_modules"));
  openStore(join(game, "src"))!.set("a", 1);
  expect(readdirSync(join(game, "node_modules/.cache/bankroll"))).toHaveLength(1);
  stubEnv("BANKROLL_CACHE", "off");
  expect(openStore(game)).toBeUndefined();
});

test("the tools are others when any code or any library's version is", () => {
  const manifest = (name, version, needs?) =>
    bytesOf(JSON.stringify({ name, version, dependencies: needs && { [needs]: "*" } }));
  const usual = {
    "package.json": manifest("bankroll", "1.0.0", "codec"),
    "dist/compiler/compile.js": bytesOf("1"),
    "dist/decoders/ogg.js": bytesOf("1"),
    "node_modules/codec/package.json": manifest("codec", "1.0.0", "inner"),
    "node_modules/inner/package.json": manifest("inner", "1.0.0", "codec"),
  };
  const identify = (changes) => {
    const folder = folderOf({ ...usual, ...changes });
    return identifyTools(join(folder, "dist"), join(folder, "package.json"));
  };
  const all = [
    {},
    { "dist/compiler/compile.js": bytesOf("2") },
    { "dist/decoders/ogg.js": bytesOf("2") },
    { "node_modules/codec/package.json": manifest("codec", "1.0.1", "inner") },
    { "node_modules/inner/package.json": manifest("inner", "1.0.1") },
  ].map(identify);
  expect(new Set(all).size).toBe(5);
  expect(identify({})).toBe(all[0]);
});

test("a digest tells apart what JSON does not, and refuses what it cannot see into", () => {
  const values = [
    [0, -0, NaN, Infinity, null, undefined, "0", "\ud800", "\ud801"],
    [["a", "b"], ["ab"], [["a"], "b"], new Set(["a", "b"]), new Map([["a", "b"]]), { a: "b" }],
    [new Set([1]), new Map([[1, 2]]), new Map([[2, 1]]), Uint8Array.of(1), Uint8Array.of(2)],
  ].flat();
  expect(new Set(values.map((value) => digest([value]))).size).toBe(values.length);
  expect([digest({ at: new Date() }), digest([() => 1])]).toEqual([undefined, undefined]);
});

test.each([
  ["a temporary file", "."],
  ["memory, with no temporary folder", "absent"],
])("files past the first few come back whole from %s", (_, temporary) => {
  const folder = folderOf();
  stubEnv("TMPDIR", join(folder, temporary));
  const given = [0, 1, 2, 3].map(
    (index) => [`${index}`, new Uint8Array(60 + index).fill(index)] as const,
  );
  const files = new FileMap(100);
  for (const [name, bytes] of given) files.set(name, bytes);
  files.set("text", "");
  expect([...files]).toEqual([...given, ["text", ""]]);
  expect(files.get("3") === given[3][1]).toBe(temporary === "absent");
  expect(readdirSync(folder)).toEqual([]);
});
