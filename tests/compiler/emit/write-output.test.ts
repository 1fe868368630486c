import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeOutput } from "../../../compiler/emit/write-output.ts";
import { scratchFolder } from "../../support/package.ts";

const root = scratchFolder();
let count = 0;
const fresh = () => join(root, `${count++}`, "out");
const filesOf = (files) => new Map<string, string>(Object.entries(files));

test("touches only what changed, and removes only what it wrote", async () => {
  const folder = fresh();
  await writeOutput(folder, filesOf({ "same.ts": "1", "changed.ts": "1", "media/gone.ogg": "1" }));
  writeFileSync(join(folder, "notes.txt"), "mine");
  const before = statSync(join(folder, "same.ts")).ino;

  const changes = await writeOutput(folder, filesOf({ "same.ts": "1", "changed.ts": "2" }));
  expect(changes).toEqual({ written: ["changed.ts"], removed: ["media/gone.ogg"] });
  expect(statSync(join(folder, "same.ts")).ino).toBe(before);
  expect(readdirSync(folder).sort()).toEqual([
    ".bankroll.json",
    "changed.ts",
    "notes.txt",
    "same.ts",
  ]);
});

test("takes a folder of dotfiles, and refuses one that holds more", async () => {
  const folder = fresh();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, ".gitkeep"), "");
  writeFileSync(join(folder, "game.ts"), "mine");
  await expect(writeOutput(folder, filesOf({ "a.ts": "1" }))).rejects.toThrow(
    /did not write, such as game\.ts/,
  );
  expect(readdirSync(folder).sort()).toEqual([".gitkeep", "game.ts"]);

  const dotted = fresh();
  mkdirSync(dotted, { recursive: true });
  writeFileSync(join(dotted, ".gitkeep"), "");
  expect((await writeOutput(dotted, filesOf({ "a.ts": "1" }))).written).toEqual(["a.ts"]);
});

test("does not overwrite a user's file that a new output would need", async () => {
  const folder = fresh();
  await writeOutput(folder, filesOf({ "a.ts": "1" }));
  writeFileSync(join(folder, "b.ts"), "mine");
  await expect(writeOutput(folder, filesOf({ "a.ts": "2", "b.ts": "2" }))).rejects.toThrow(
    /b\.ts: was not written/,
  );
  expect(["a.ts", "b.ts"].map((file) => readFileSync(join(folder, file), "utf8"))).toEqual([
    "1",
    "mine",
  ]);
});

test("repairs what a killed run left", async () => {
  const folder = fresh();
  await writeOutput(folder, filesOf({ "a.ts": "1", "old.ts": "1" }));
  writeFileSync(
    join(folder, ".bankroll.json"),
    JSON.stringify({ files: ["a.ts", "old.ts", "new.ts"] }),
  );
  mkdirSync(join(folder, ".bankroll-staging"));
  writeFileSync(join(folder, ".bankroll-staging/1"), "half");

  await writeOutput(folder, filesOf({ "a.ts": "2", "new.ts": "2" }));
  expect(readdirSync(folder).sort()).toEqual([".bankroll.json", "a.ts", "new.ts"]);
});

test("a list that names a path outside the folder removes nothing", async () => {
  const folder = fresh();
  await writeOutput(folder, filesOf({ "a.ts": "1" }));
  writeFileSync(join(folder, "../outside.txt"), "mine");
  writeFileSync(join(folder, ".bankroll.json"), JSON.stringify({ files: ["../outside.txt"] }));
  await expect(writeOutput(folder, filesOf({ "a.ts": "1" }))).rejects.toThrow(
    /\.bankroll\.json: is damaged/,
  );
  expect(existsSync(join(folder, "../outside.txt"))).toBe(true);
});
