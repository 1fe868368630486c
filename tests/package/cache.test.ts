import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";

import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { contentsOf } from "../support/folder-contents.ts";
import { bytesOf, folderOf } from "../support/inputs.ts";
import { event, sound, source, wav, writeProject } from "../support/wwise-project.ts";

const CLI = resolve("dist/compiler/cli/main.js");
const CACHE = "node_modules/.cache/bankroll";

/** Prints how many jobs threads did, and whether Prettier or ts-morph was needed. */
const OBSERVER = `
let jobs = 0;
process.on("worker", (worker) => worker.on("message", () => jobs++));
const emitted = () => Object.keys(require.cache).some((path) => path.includes("ts-morph"));
process.on("exit", () => console.log(JSON.stringify({ jobs, emitted: emitted() })));`;
const ONE_CORE = `require("node:os").availableParallelism = () => 1;`;
/** As root, a folder's permissions would stop nothing. */
const READ_ONLY = `
const fs = require("node:fs");
for (const name of ["mkdirSync", "writeFileSync"]) {
  const usual = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).includes(".cache")) throw Object.assign(new Error("read-only"), { code: "EROFS" });
    return usual(path, ...rest);
  };
}`;

async function compile(game, out, { prelude = "", input = "in" } = {}) {
  const script = join(game, `${out}.cjs`);
  writeFileSync(script, `${OBSERVER}${prelude}\nrequire("node:module").syncBuiltinESMExports();`);
  const words = ["--require", script, CLI, "compile", input, "--out", out, "--codec", "lossless"];
  const env = { ...process.env, BANKROLL_CACHE: "" };
  const { stdout } = await promisify(execFile)(process.execPath, words, { cwd: game, env });
  return { ...JSON.parse(stdout.trim().split("\n").at(-1)!), files: contentsOf(join(game, out)) };
}

function gameOf(files, { installed = true } = {}) {
  const game = folderOf();
  saveFiles(files, join(game, "in"));
  if (installed) mkdirSync(join(game, "node_modules"));
  return game;
}

const steps = (step, frames) => new Float32Array(frames).map((_, at) => ((at >> 12) % 8) * step);
const small = writeTitle({ events: { a: { samples: steps(1 / 16, 9000) } } });

test("processes share a cache at once, and a later one neither converts nor emits", async () => {
  const game = gameOf(small);
  const [first, second] = await Promise.all(["a", "b"].map((out) => compile(game, out)));
  const later = await compile(game, "c");
  expect([first.emitted || second.emitted, later.emitted]).toEqual([true, false]);
  expect([second.files, later.files]).toEqual([first.files, first.files]);
  expect(readdirSync(join(game, CACHE)).filter((name) => name.includes("."))).toEqual([]);

  rmSync(join(game, CACHE), { recursive: true });
  expect((await compile(game, "d", { prelude: READ_ONLY })).files).toEqual(first.files);
  rmSync(join(game, "node_modules"), { recursive: true });
  expect((await compile(game, "e")).files).toEqual(first.files);
  expect(readdirSync(game)).not.toContain("node_modules");
});

const LONG = 1_000_000;
const libraryOf = (second) => ({
  "sounds.json": bytesOf(
    JSON.stringify({
      media: { a: "a.wav", b: "b.wav" },
      sfx: {
        events: { play: { play: ["a", "b"] } },
        nodes: { a: { type: "sound", mediaId: "a" }, b: { type: "sound", mediaId: "b" } },
      },
    }),
  ),
  "a.wav": wav(steps(1 / 16, LONG)),
  "b.wav": wav(second),
});

test.each([
  [
    "banks",
    "in",
    () =>
      writeTitle({
        events: { a: { samples: steps(1 / 16, LONG) }, b: { samples: steps(1 / 32, 9000) } },
      }),
  ],
  ["a library", "in/sounds.json", () => libraryOf(steps(1 / 32, 9000))],
  [
    "a project",
    "in",
    () =>
      writeProject(
        [sound("a", { children: [source("s", "long.wav")] }), sound("b"), event("Play", "a", "b")],
        {
          files: { "Originals/SFX/long.wav": wav(steps(1 / 16, LONG)) },
        },
      ),
  ],
])("threads convert %s to the bytes that one core gives", async (_, input, filesOf) => {
  const game = gameOf(filesOf(), { installed: false });
  const alone = await compile(game, "a", { input, prelude: ONE_CORE });
  const shared = await compile(game, "b", { input, prelude: ONE_CORE.replace("1", "3") });
  expect([alone.jobs, shared.jobs > 0]).toEqual([0, true]);
  expect(shared.files).toEqual(alone.files);
});

test("a fault that a thread meets names the file and the cause", async () => {
  const game = gameOf(libraryOf([0, NaN]));
  const options = { input: "in/sounds.json", prelude: ONE_CORE.replace("1", "3") };
  const { code, stderr } = await compile(game, "a", options).catch((error) => error);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/b\.wav: .*frame 1 is not a number/)]);
});
