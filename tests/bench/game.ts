import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createHeadlessAudio } from "bankroll/node";
import { build, type BuildOptions } from "esbuild";
import { saveFiles, writeTitle, type TitleSpec } from "../support/bank-writer/index.ts";

export const CLI = resolve("dist/compiler/cli/main.js");

/** The banks of one set of the corpus. */
export function bankSet(name: string) {
  const banks = [process.env.BANKROLL_CORPUS ?? [], "../shared/corpus"]
    .flat()
    .map((corpus) => resolve(corpus, name, "banks"))
    .find(existsSync);
  if (!banks) throw new Error(`Set BANKROLL_CORPUS to a folder that holds ${name}.`);
  return banks;
}

export function createGameFolder() {
  const folder = mkdtempSync(join(tmpdir(), "bankroll-bench-"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/bankroll"), "junction");
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** Given extra certificates, Node parses all that it has before it starts. Nothing here uses them. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** Runs Node with these arguments, and returns what it printed. */
export const node = (...words: string[]) =>
  execFileSync(process.execPath, words, {
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });

export function milliseconds(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The clock counts other processes' turns, and CPU time other threads' work, so the less is truer. */
export function busyMilliseconds(work: () => void) {
  const before = process.cpuUsage();
  const elapsed = milliseconds(work);
  const { user, system } = process.cpuUsage(before);
  return Math.min(elapsed, (user + system) / 1000);
}

function threadNanoseconds() {
  // Asking for the process's time brings the thread's count up to date.
  process.cpuUsage();
  return parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"));
}

/** For cold code, during which V8's own threads are busy. Only Linux tells one thread's time. */
export function threadMilliseconds(work: () => void) {
  if (process.platform !== "linux") return busyMilliseconds(work);
  const before = threadNanoseconds();
  work();
  return (threadNanoseconds() - before) / 1e6;
}

/** Writes a title's banks, and compiles them into `<folder>/title` with the built command line, losslessly. */
export function compileTitle(folder: string, spec: TitleSpec, ...flags: string[]) {
  const banks = saveFiles(writeTitle(spec), join(folder, "banks"));
  node(CLI, "compile", banks, "--out", join(folder, "title"), "--codec", "lossless", ...flags);
}

/** Bundles and minifies a module that stands in `folder`. */
export async function bundle(folder: string, contents: string, options: BuildOptions = {}) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: "esm",
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

export function failOnDiagnostic({ code, message }) {
  throw new Error(`${code}: ${message}`);
}

export function headlessTitle(folder: string, spec: TitleSpec, ...flags: string[]) {
  compileTitle(folder, spec, ...flags);
  return importTitle(folder);
}

/** Imports the title compiled in a folder, and adds a way to start headless engines for it. */
export async function importTitle(folder: string) {
  const file = join(folder, "title.js");
  writeFileSync(
    file,
    await bundle(folder, 'export * from "./title/index.js";', { packages: "external" }),
  );
  const media = join(folder, "title/media");
  return {
    ...(await import(pathToFileURL(file).href)),
    start: (options = {}) =>
      createHeadlessAudio({ media, onDiagnostic: failOnDiagnostic, ...options }),
  };
}
