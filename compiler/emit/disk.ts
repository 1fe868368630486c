import { randomUUID } from "node:crypto";
import { lstatSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import stubborn from "stubborn-fs";
import { inputError } from "../model/diagnostics.ts";

/** Windows refuses to replace or remove a file while a scanner, editor or server has it open. */
const RETRY = { timeout: 10_000, interval: 100 };
const LOCK_WAIT_MILLISECONDS = 120_000;

/** What `whileLocked` keeps in a folder. A killed process leaves one, and the next removes it. */
export const LOCK_FILE = /^bankroll(#\d+)?\.lock/;

export function moveFile(from: string, to: string): Promise<void> {
  return stubborn.retry.rename(RETRY)(from, to);
}

export async function removeFile(path: string): Promise<void> {
  // Node retries only when it removes a tree, and a folder here would be the user's.
  const recursive = !lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  await rm(path, { force: true, recursive, maxRetries: 10 });
}

/** Whatever happens, `path` holds either what it did or all of `content`. */
export async function writeWhole(path: string, content: Uint8Array | Uint8Array[]): Promise<void> {
  const partial = join(dirname(path), `.bankroll-${randomUUID()}.partial`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(partial, content, { flag: "wx" });
    await moveFile(partial, path);
  } finally {
    await removeFile(partial);
  }
}

/** Does the work while no other that locks this folder, in any process, does its own. */
export async function whileLocked<Result>(
  folder: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { LockFile } = await import("@rushstack/node-core-library/lib/LockFile");
  const lock = await LockFile.acquireAsync(folder, "bankroll", LOCK_WAIT_MILLISECONDS).catch(
    (error: Error) => {
      throw inputError("ERR_OUTPUT_WRITE", folder, `cannot be locked: ${error.message}`);
    },
  );
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Words an error of the file system for the user. Any other is thrown as it is. */
export function blameOutput(path: string, error: unknown): never {
  const { syscall, message } = error as NodeJS.ErrnoException;
  throw syscall ? inputError("ERR_OUTPUT_WRITE", path, `cannot be written: ${message}`) : error;
}
