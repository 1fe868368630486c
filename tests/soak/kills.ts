import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { contentsOf } from "../support/folder-contents.ts";
import { randomFrom } from "./random.ts";

const words = (banks: string, out: string) => [
  "dist/compiler/cli/main.js",
  "compile",
  banks,
  "--out",
  out,
];
const compile = (banks: string, out: string) =>
  execFileSync(process.execPath, words(banks, out), { stdio: "pipe" });

/** Writing is a small part of a run, so the moment is counted in changes to the folder. */
async function compileUntilChange(banks: string, out: string, count: number) {
  const child = spawn(process.execPath, words(banks, out), { stdio: "ignore" });
  let changes = 0;
  const onChange = () => ++changes >= count && child.kill("SIGKILL");
  const watchers = [out, join(out, "media")].map((path) => watch(path, onChange));
  await once(child, "exit");
  for (const watcher of watchers) watcher.close();
  return changes;
}

/** Kills `compile` as it writes one title over another, and returns what went wrong. */
export async function kills(folder: string, titles: string[], count: number, seed: number) {
  const { below } = randomFrom(seed);
  const inputs = titles.map(contentsOf);
  const clean = titles.map((banks, index) => {
    const path = join(folder, `clean-${index}`);
    compile(banks, path);
    for (const name of ["notes.txt", "media/notes.txt"]) writeFileSync(join(path, name), "mine");
    return path;
  });
  const out = join(folder, "out");
  const interrupted = (after: number) => {
    rmSync(out, { recursive: true, force: true });
    cpSync(clean[0], out, { recursive: true });
    return compileUntilChange(titles[1], out, after);
  };

  const changes = await interrupted(Infinity);
  const failures: string[] = [];
  let halfWritten = 0;
  for (let run = 0; run < count; run++) {
    const after = 1 + below(changes);
    await interrupted(after);
    if (existsSync(join(out, ".bankroll-staging"))) halfWritten++;
    const next = below(2);
    compile(titles[next], out);
    if (!isDeepStrictEqual(contentsOf(out), contentsOf(clean[next]))) {
      failures.push(`After a kill at change ${after}, ${titles[next]} gave another result.`);
    }
  }
  console.log(`${count} kills, of which ${halfWritten} left the folder half written.`);
  if (!isDeepStrictEqual(titles.map(contentsOf), inputs)) failures.push("An input was changed.");
  return failures;
}
