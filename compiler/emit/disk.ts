import { randomUUID } from "node:crypto";
import { accessSync, constants, lstatSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import stubborn from "stubborn-fs";
import { inputError } from "../model/diagnostics.ts";

/** Windows refuses to replace or remove a file while a scanner, editor or server has it open. */
const RETRY = { timeout: 10_000, interval: 100 };
const LOCK_WAIT_MILLISECONDS = 120_000;

const NO_ROOM = "Free some space, or write to another disk.";
const WRITE_FAULTS: Record<string, { fault: string; remedy: string } | undefined> = {
  EROFS: { fault: "the disk is read-only", remedy: "Write to another, or mount it writable." },
  ENOSPC: { fault: "the disk is full", remedy: NO_ROOM },
  EDQUOT: { fault: "the disk quota is used up", remedy: NO_ROOM },
  EACCES: { fault: "permission is denied", remedy: "Choose a folder that this user may write." },
};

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
  // A lock that can never be made would be waited for like one that is held.
  accessSync(folder, constants.W_OK);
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

/** Node reports a folder that it could not make as missing, so the nearest that exists is asked. */
function refusalAt(path: string): string | undefined {
  try {
    accessSync(path, constants.W_OK);
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" && dirname(path) !== path ? refusalAt(dirname(path)) : code;
  }
}

/** Words an error of the file system for the user. Any other is thrown as it is. */
export function blameOutput(path: string, error: unknown): never {
  const { syscall, code = "", message } = error as NodeJS.ErrnoException;
  if (!syscall) throw error;
  const known = WRITE_FAULTS[(code === "ENOENT" && refusalAt(resolve(path))) || code];
  const fault = `cannot be written: ${known?.fault ?? message}.`;
  throw inputError("ERR_OUTPUT_WRITE", path, fault, known?.remedy);
}
