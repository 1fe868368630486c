import { readFileSync, statSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inputError } from "../model/diagnostics.ts";
import { blameOutput, LOCK_FILE, moveFile, removeFile, whileLocked } from "./disk.ts";
import type { OutputFiles } from "./index.ts";

/** Lists the files that are ours to change or remove. */
const MANIFEST = ".bankroll.json";
/** Changed files wait here until all are on disk, so that a full disk changes nothing. */
const STAGING = ".bankroll-staging";

export interface OutputChanges {
  written: string[];
  removed: string[];
}

async function unlessMissing<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  try {
    return await reading;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

function manifestText(paths: Iterable<string>): string {
  return `${JSON.stringify({ formatVersion: 1, files: [...new Set(paths)].sort() }, null, 2)}\n`;
}

function isInside(path: unknown): boolean {
  return (
    typeof path === "string" &&
    path.split(/[\\/]/).every((part) => part && part !== ".." && part !== ".")
  );
}

async function ownedPaths(folder: string): Promise<string[]> {
  const bytes = await unlessMissing(readFile(join(folder, MANIFEST)));
  if (!bytes) {
    const foreign = (await unlessMissing(readdir(folder)))
      ?.sort()
      .find((name) => !name.startsWith(".") && !LOCK_FILE.test(name));
    if (!foreign) return [];
    const cause = `holds files that Bankroll did not write, such as ${foreign}.`;
    throw inputError("ERR_OUTPUT_NOT_OURS", folder, cause, "Choose an empty or new folder.");
  }
  try {
    const { files } = JSON.parse(new TextDecoder().decode(bytes));
    if (files.every(isInside)) return files;
  } catch {
    // Reported below, as a list with a bad path is.
  }
  const cause = "is damaged, so it is not known which files are Bankroll's.";
  throw inputError(
    "ERR_OUTPUT_NOT_OURS",
    join(folder, MANIFEST),
    cause,
    "Restore it, or empty the folder.",
  );
}

function plan(folder: string, files: OutputFiles, owned: string[]): OutputChanges {
  const ours = new Set(owned.map((path) => path.toLowerCase()));
  const kept = new Set(owned);
  const written = [];
  for (const [path, content] of files) {
    const file = join(folder, path);
    // Over thousands of small files, promises take several times as long as the reading.
    const existing = statSync(file, { throwIfNoEntry: false }) && readFileSync(file);
    // On a case-blind file system, a file whose name changed only in case is found under both.
    const recased = ours.has(path.toLowerCase()) && !kept.has(path);
    if (existing?.equals(Buffer.from(content)) && !recased) continue;
    if (existing && !ours.has(path.toLowerCase())) {
      throw inputError(
        "ERR_OUTPUT_NOT_OURS",
        file,
        "was not written by Bankroll, and is in the way.",
        "Move it.",
      );
    }
    written.push(path);
  }
  return { written, removed: owned.filter((path) => !files.has(path)) };
}

async function apply(
  folder: string,
  files: OutputFiles,
  owned: string[],
  changes: OutputChanges,
): Promise<void> {
  const staging = join(folder, STAGING);
  // Until the end the list holds old and new, so that the run after a kill can repair both.
  const bothLists = manifestText([...owned, ...files.keys()]);
  const steps = [
    MANIFEST,
    // Media goes first, so that a running game never finds code that names a missing file.
    ...changes.written.toSorted((a, b) => +b.startsWith("media/") - +a.startsWith("media/")),
  ];
  const written = new Set(changes.written.map((path) => path.toLowerCase()));
  const discard = async (path: string): Promise<void> => {
    await removeFile(join(folder, path));
    if (path.includes("/")) await rmdir(dirname(join(folder, path))).catch(() => {});
  };

  await mkdir(staging, { recursive: true });
  for (const [index, path] of steps.entries())
    await writeFile(join(staging, `${index}`), path === MANIFEST ? bothLists : files.get(path)!);
  await writeFile(join(staging, "last"), manifestText(files.keys()));

  for (const path of changes.removed) if (written.has(path.toLowerCase())) await discard(path);
  for (const [index, path] of steps.entries()) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await moveFile(join(staging, `${index}`), join(folder, path));
  }
  for (const path of changes.removed) if (!written.has(path.toLowerCase())) await discard(path);
  await moveFile(join(staging, "last"), join(folder, MANIFEST));
}

async function compare(
  folder: string,
  files: OutputFiles,
): Promise<{ owned: string[]; changes: OutputChanges; isCurrent: boolean }> {
  const owned = await ownedPaths(folder);
  const changes = plan(folder, files, owned);
  const isListed = manifestText(owned) === manifestText(files.keys());
  return { owned, changes, isCurrent: isListed && changes.written.length === 0 };
}

async function update(folder: string, files: OutputFiles): Promise<OutputChanges> {
  const { owned, changes, isCurrent } = await compare(folder, files);
  try {
    if (!isCurrent) await apply(folder, files, owned, changes);
  } finally {
    await rm(join(folder, STAGING), { recursive: true, force: true, maxRetries: 10 });
  }
  return changes;
}

/**
 * Makes a folder hold `files`. It touches only those that differ, removes those that an earlier run
 * wrote and this one does not, and leaves every other file alone. With `dryRun` it only compares.
 */
export async function writeOutput(
  folder: string,
  files: OutputFiles,
  dryRun = false,
): Promise<OutputChanges> {
  try {
    if (dryRun) return (await compare(folder, files)).changes;
    // A current folder needs no lock, and may be read-only. A fault may be another run's half-way state.
    const seen = await compare(folder, files).catch(() => undefined);
    const isLeftOver = (name: string): boolean => name === STAGING || LOCK_FILE.test(name);
    if (seen?.isCurrent && !(await readdir(folder)).some(isLeftOver)) return seen.changes;
    await mkdir(folder, { recursive: true });
    return await whileLocked(await realpath(folder), () => update(folder, files));
  } catch (error) {
    return blameOutput(folder, error);
  }
}
