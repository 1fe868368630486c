import { statSync } from "node:fs";
import type { InputFile } from "../input/file.ts";

/** What earlier reads made of files on disk. */
export interface FileMemory {
  get(key: string): unknown;
  set(key: string, value: unknown): unknown;
}

/** Reads a file only if it has changed since `memory` last saw it. */
export async function remembered<Value>(
  memory: FileMemory | undefined,
  file: InputFile,
  read: (file: InputFile) => Promise<Value>,
): Promise<Value> {
  const stats = memory && file.disk && statSync(file.disk, { bigint: true, throwIfNoEntry: false });
  if (!stats) return read(file);
  const key = [file.disk, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
  const value = (memory.get(key) as Value | undefined) ?? (await read(file));
  memory.set(key, value);
  return value;
}
