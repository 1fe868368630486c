import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Store } from "../../../compiler/cache/store.ts";
import { compileWith, lowerInput } from "../../../compiler/compile.ts";
import { readTitle } from "../../../compiler/read/index.ts";
import { Reuse } from "../../../compiler/reuse.ts";
import { saveFiles, writeTitle } from "../../support/bank-writer/index.ts";
import { bytesOf, folderOf, level, refusal, smallTitle } from "../../support/inputs.ts";
import { convolution } from "../../support/plugin-blocks.ts";
import { event, sound, wav, writeProject } from "../../support/wwise-project.ts";

const comparable = ({ files, ...rest }) => ({
  ...rest,
  files: [...files].map(([path, content]) => [path, Buffer.from(content).toString("latin1")]),
});

/** Each compile is as a new process's, and must give what one with no cache does. */
function compiler(input, cache = folderOf()) {
  return async (options = {}) => {
    let outcome = "hit";
    const onProgress = () => void (outcome = "miss");
    const cached = await compileWith(new Reuse(new Store(cache, "")), input, {
      ...options,
      onProgress,
    });
    expect(comparable(cached)).toEqual(comparable(await compileWith(undefined, input, options)));
    return outcome;
  };
}

/** Neither the file's size nor its time shows the change. */
function flipByte(path, fromEnd = 2) {
  const [bytes, { atime, mtime }] = [readFileSync(path), statSync(path)];
  bytes[bytes.length - fromEnd] ^= 0x10;
  writeFileSync(path, bytes);
  utimesSync(path, atime, mtime);
}

const library = (gainDb = 0) =>
  bytesOf(
    JSON.stringify({
      media: { a: "a.wav" },
      sfx: {
        events: { play: { play: ["a"] } },
        nodes: { a: { type: "sound", mediaId: "a", gainDb } },
      },
    }),
  );

test("banks: any change to a bank, a stream, or which files there are, is a miss", async () => {
  const folder = folderOf(smallTitle());
  const compile = compiler(folder);
  expect([await compile(), await compile()]).toEqual(["miss", "hit"]);
  const stream = join(
    folder,
    Object.keys(smallTitle()).find((path) => path.endsWith(".wem"))!,
  );
  for (const change of [
    () => saveFiles(smallTitle(-4), folder),
    () => flipByte(stream),
    () => rmSync(stream),
  ]) {
    change();
    expect(await compile()).toBe("miss");
  }
  saveFiles(smallTitle(), folder);
  expect(await compile()).toBe("hit");
});

test("each option is part of the key, and an error is raised every time", async () => {
  const folder = folderOf(smallTitle());
  const compile = compiler(folder);
  for (const options of [
    { codec: "lossless" },
    { codec: "opus", bitrate: 32 },
    { codec: "opus", bitrate: 33 },
    { fallback: "flac" },
    { lookup: ["Jump"] },
    { importExtension: "none" },
    { plugins: { 1: { from: "a", export: "b" } } },
  ]) {
    expect(await compile(options)).toBe("miss");
  }
  expect(await compile({ bitrate: 32, codec: "opus", strict: undefined })).toBe("hit");
  const strict = { strict: true, plugins: { 1: { from: "a", export: "b" } } };
  for (const _ of [1, 2]) expect((await refusal(compile(strict))).code).toBe("WARN_UNUSED_PLUGIN");
});

test("a library: its text and its sound files are part of the key", async () => {
  const folder = folderOf({ "sounds.json": library(), "a.wav": wav(level(0.5)) });
  const compile = compiler(join(folder, "sounds.json"));
  expect([await compile(), await compile()]).toEqual(["miss", "hit"]);
  flipByte(join(folder, "a.wav"));
  expect(await compile()).toBe("miss");
  writeFileSync(join(folder, "sounds.json"), library(-1));
  expect(await compile()).toBe("miss");
});

test("a project: its work units and originals are part of the key", async () => {
  const filesFor = (Volume) =>
    writeProject([sound("a", { values: { Volume } }), event("Play", "a")]);
  const folder = folderOf(filesFor(0));
  const compile = compiler(folder);
  expect([await compile(), await compile()]).toEqual(["miss", "hit"]);
  flipByte(join(folder, "Originals/SFX/tone.wav"), 402);
  expect(await compile()).toBe("miss");
  saveFiles(filesFor(-1), folder);
  expect(await compile()).toBe("miss");
});

test("an impulse response that the user gives is part of the key", async () => {
  const banks = folderOf(
    writeTitle({
      effects: { Hall: convolution() },
      events: { step: { samples: level(0.1), effects: ["Hall"] } },
    }),
  );
  const impulses = { Hall: join(folderOf({ "hall.wav": wav(level(0.5)) }), "hall.wav") };
  const compile = compiler(banks);
  expect([await compile({ impulses }), await compile({ impulses })]).toEqual(["miss", "hit"]);
  flipByte(impulses.Hall);
  expect(await compile({ impulses })).toBe("miss");
});

test.each([
  ["a changed byte", (path) => flipByte(path)],
  ["a cut", (path) => writeFileSync(path, readFileSync(path).subarray(0, 70))],
  ["emptying", (path) => writeFileSync(path, "")],
  ["removal", (path) => rmSync(path)],
])("%s in any entry is only a miss, and is mended", async (_, damage) => {
  const [folder, cache] = [
    folderOf({ "sounds.json": library(), "a.wav": wav(level(0.5)) }),
    folderOf(),
  ];
  const compile = compiler(join(folder, "sounds.json"), cache);
  await compile();
  const entries = readdirSync(cache).map((name) => join(cache, name));
  const outcomes = [];
  for (const path of entries) {
    damage(path);
    outcomes.push(await compile());
  }
  expect(outcomes).toContain("miss");
  expect(await compile()).toBe("hit");
});

test("another process converts only what changed", async () => {
  const [folder, cache] = [folderOf(smallTitle()), folderOf()];
  await lowerInput(folder, { codec: "lossless" }, new Reuse(new Store(cache, "")));
  const before = readdirSync(cache).map((name) => statSync(join(cache, name)).ino);
  saveFiles(smallTitle(-9), folder);
  await lowerInput(folder, { codec: "lossless" }, new Reuse(new Store(cache, "")));
  expect(before.length).toBeGreaterThan(1);
  expect(readdirSync(cache).map((name) => statSync(join(cache, name)).ino)).toEqual(before);
});

test.each([
  ["short", 480],
  ["long", 2_200_000],
])("a %s file that changes after it was read is refused, and so never kept", async (_, frames) => {
  const folder = folderOf({ "sounds.json": library(), "a.wav": wav(level(0.5, frames)) });
  const { title } = await readTitle([join(folder, "sounds.json")]);
  flipByte(join(folder, "a.wav"));
  const [[{ audio }]] = title.media.values();
  expect((await refusal(audio.convert({}))).message).toMatch(
    /a\.wav: changed while it was being read/,
  );
});
