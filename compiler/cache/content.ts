import { closeSync, openSync, readSync } from "node:fs";

/** A file with no name, which stays open while anything refers to this. Threads share it. */
export interface TemporaryFile {
  descriptor: number;
}

/** A stretch of a file, as plain data that another thread can follow. */
export interface Extent {
  file: string | TemporaryFile;
  offset: number;
  length: number;
}

/** Bytes, or where they wait on disk. */
export type Content = Uint8Array | Extent;

/** As `subarray`: it reads nothing, and ends where the content does. */
export function partOf(content: Content, start: number, end: number = content.length): Content {
  if (content instanceof Uint8Array) return content.subarray(start, end);
  const length = Math.max(Math.min(end, content.length) - start, 0);
  return { file: content.file, offset: content.offset + start, length };
}

/** Throws if the file no longer holds all of the extent. */
export function readInto(target: Uint8Array, { file, offset, length }: Extent): Uint8Array {
  const descriptor = typeof file === "string" ? openSync(file, "r") : file.descriptor;
  try {
    for (let at = 0; at < length;) {
      const count = readSync(descriptor, target, at, length - at, offset + at);
      if (count === 0) throw new Error("it changed while it was being read");
      at += count;
    }
    return target;
  } finally {
    if (typeof file === "string") closeSync(descriptor);
  }
}

export function bytesOf(content: Content): Uint8Array {
  return content instanceof Uint8Array
    ? content
    : readInto(new Uint8Array(content.length), content);
}
