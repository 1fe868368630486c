import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import * as vite from "vite";
import { afterAll } from "vitest";

export const STARSHIP = resolve("templates/starter/banks");
export const CORPUS = resolve(process.env.BANKROLL_CORPUS ?? "../shared/corpus");

/** A folder that is removed after the file's tests. Call it while tests are being collected. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "bankroll-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A game's folder, in which `bankroll` resolves to the built package. */
export function gameFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/bankroll"), "junction");
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** Runs the built command line. */
export function bankroll(...words: string[]) {
  const main = resolve("dist/compiler/cli/main.js");
  return spawnSync(process.execPath, [main, ...words], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Runs a command that must succeed, and returns what it printed. */
export function succeed(...words: string[]) {
  const { status, stdout, stderr } = bankroll(...words);
  if (status !== 0)
    throw new Error(`bankroll ${words.join(" ")} exited with ${status}:\n${stderr}`);
  return stdout;
}

export const gzipped = (text: string) => gzipSync(text, { level: 9 }).length;

/** Each takes the path of an entry module and returns one ES module. */
export const bundlers = {
  async esbuild(entry: string, options: esbuild.BuildOptions = {}) {
    const settings = { entryPoints: [entry], bundle: true, minify: true, format: "esm" as const };
    return (await esbuild.build({ ...settings, ...options, write: false })).outputFiles[0].text;
  },
  async rollup(entry: string) {
    const typescript = {
      name: "typescript",
      transform: async (code: string, id: string) =>
        id.endsWith(".ts") ? (await esbuild.transform(code, { loader: "ts" })).code : null,
    };
    const bundle = await rollup({
      input: entry,
      plugins: [nodeResolve({ extensions: [".js", ".ts"] }), typescript],
    });
    return (await bundle.generate({ format: "es" })).output[0].code;
  },
  async vite(entry: string) {
    const built = await vite.build({
      root: resolve(entry, ".."),
      configFile: false,
      logLevel: "silent",
      build: {
        write: false,
        modulePreload: false,
        rollupOptions: { input: entry, preserveEntrySignatures: "strict" },
      },
    });
    return (built as vite.Rollup.RollupOutput).output[0].code;
  },
};

/** Writes a game's entry module and returns its path. */
export function writeEntry(folder: string, name: string, source: string) {
  writeFileSync(join(folder, `${name}.ts`), source);
  return join(folder, `${name}.ts`);
}

/** A game that posts one event of the title compiled into `<folder>/title`. */
export function oneEventGame(folder: string, event: string) {
  return writeEntry(
    folder,
    event,
    `import { createAudio } from "bankroll";
     import * as Events from "./title/events.js";
     export async function start(options) {
       const audio = await createAudio({ mediaUrl: "/title/media/", ...options });
       return { audio, playing: audio.post(Events.${event}) };
     }`,
  );
}
