import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, statSync, type BigIntStats } from "node:fs";
import { writeFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { realPath } from "../config/project.ts";
import { blameOutput, writeWhole } from "../emit/disk.ts";
import { inputError } from "../model/diagnostics.ts";

/**
 * A result has a chunk of this type, last in a WAV file and last but for the end in a PNG, with the
 * hash of the bytes before it. So one that the user has since edited is theirs.
 */
const MARK = Buffer.from("bkRl");
const HASH_BYTES = 32;
const CHUNK_HEADER_BYTES = 8;
const PNG_CHECKSUM_BYTES = 4;
const PNG_END_BYTES = 12;
/** Node reads no more at once, and hashes no more. */
const LARGEST_READ = 2 ** 31 - 1;

const isWav = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 4) === "RIFF";
const hashOf = (bytes: Uint8Array): Buffer => createHash("sha256").update(bytes).digest();

function marked(file: Buffer): Uint8Array[] {
  const size = Buffer.alloc(4);
  if (isWav(file)) {
    size.writeUInt32LE(HASH_BYTES);
    file.writeUInt32LE(file.readUInt32LE(4) + CHUNK_HEADER_BYTES + HASH_BYTES, 4);
    return [file, MARK, size, hashOf(file)];
  }
  const picture = file.subarray(0, -PNG_END_BYTES);
  const chunk = Buffer.concat([MARK, hashOf(picture)]);
  const checksum = Buffer.alloc(PNG_CHECKSUM_BYTES);
  size.writeUInt32BE(HASH_BYTES);
  checksum.writeUInt32BE(crc32(chunk));
  return [picture, size, chunk, checksum, file.subarray(-PNG_END_BYTES)];
}

function isMarked(file: Buffer): boolean {
  const end = file.length - (isWav(file) ? 0 : PNG_CHECKSUM_BYTES + PNG_END_BYTES);
  const before = file.subarray(0, end - HASH_BYTES - CHUNK_HEADER_BYTES);
  return hashOf(before).equals(file.subarray(end - HASH_BYTES, end));
}

function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** The same for every name of a file: through links, and in another case. */
const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Refuses, before any is written, paths where a result would cost the user a file. */
export function checkResultPaths(paths: string[], inputPaths: string[], force = false): void {
  const inputs = new Set(inputPaths.flatMap((path) => statsOf(path) ?? []).map(identityOf));
  for (const path of paths) {
    const refuse = (cause: string, remedy: string): Error =>
      inputError("ERR_OUTPUT_NOT_OURS", path, cause, remedy);
    try {
      if (!lstatSync(path, { throwIfNoEntry: false })) continue;
      const stats = statsOf(path);
      if (stats && inputs.has(identityOf(stats)))
        throw refuse("is one of the inputs.", "Name another file.");
      if (stats?.isDirectory()) throw refuse("is a folder.", "Name a file.");
      // An empty file, or a device such as /dev/null, has nothing to lose.
      if (force || stats?.size === 0n) continue;
      if (stats && stats.size <= LARGEST_READ && isMarked(readFileSync(path))) continue;
      throw refuse(
        "is not a file as Bankroll wrote it.",
        "Move it, or pass --force to replace it.",
      );
    } catch (error) {
      blameOutput(path, error);
    }
  }
}

/** Writes a WAV or PNG file whole, marked as Bankroll's. It changes `bytes`. */
export async function writeResult(path: string, bytes: Uint8Array): Promise<void> {
  const parts = marked(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    if (existsSync(path) && !statSync(path).isFile()) await writeFile(path, parts);
    else await writeWhole(realPath(path), parts);
  } catch (error) {
    blameOutput(path, error);
  }
}
