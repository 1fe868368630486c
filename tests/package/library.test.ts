import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { libraryJsonSchema } from "../../compiler/read/library/schema.ts";
import { installPackage } from "../support/installed.ts";
import { scratchFolder, succeed } from "../support/package.ts";
import { readFloatWav } from "../support/wav-file.ts";

const root = scratchFolder();
const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

test("an installed package has the schema that the example names", () => {
  installPackage(root, []);
  cpSync(join(root, "node_modules/bankroll/templates/library"), root, { recursive: true });
  const named = join(root, readJson(join(root, "library.json")).$schema);
  const exported = createRequire(join(root, "game.js"))("bankroll/library.schema.json");
  expect([readJson(named), exported]).toEqual([libraryJsonSchema(), libraryJsonSchema()]);
});

test("the commands take the library that init --json makes", () => {
  const game = join(root, "steps");
  succeed("init", "--json", game);
  const library = join(game, "library.json");
  succeed("compile", library, "--out", join(game, "title"), "--strict");
  expect(readJson(join(game, "title/report.json")).events).toHaveLength(3);
  succeed("render", library, "music_start", "--seconds", "3", "--out", join(game, "music.wav"));
  const [left] = readFloatWav(join(game, "music.wav")).channels;
  // The theme lasts 2 s, and loops.
  expect(Math.max(...left.subarray(-12_000))).toBeGreaterThan(0.05);
});
