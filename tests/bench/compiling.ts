import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "./game.ts";

/** Makes a process end its output with its peak memory, in kB. */
const PEAK_PRINTER = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => console.log(process.resourceUsage().maxRSS));`;

export const CACHING = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, BANKROLL_CACHE: "" };

/** Compiles in a game's folder of its own, and so with a cache of its own. Times are in seconds. */
export function compilerIn(folder: string, cli = CLI) {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  writeFileSync(join(folder, "peak.cjs"), PEAK_PRINTER);
  function again(input: string, ...flags: string[]) {
    const words = ["--require", "./peak.cjs", cli, "compile", input, "--out", "title", ...flags];
    const start = performance.now();
    const printed = execFileSync(process.execPath, words, {
      cwd: folder,
      env: CACHING,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
    const time = (performance.now() - start) / 1000;
    return { time, memory: Number(printed.trim().split("\n").at(-1)) / 1000 };
  }
  /** With no output and an empty cache, whose filling is timed. */
  function cold(input: string, ...flags: string[]) {
    for (const path of ["title", "node_modules/.cache"]) {
      rmSync(join(folder, path), { recursive: true, force: true });
    }
    return again(input, ...flags);
  }
  return { cold, again };
}
