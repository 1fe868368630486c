import { crc32 } from "node:zlib";
import { Inflate } from "fflate";
import { bytesOf, type Content } from "../../cache/content.ts";
import { Spill } from "../../cache/spill.ts";
import { inputError, type InputError } from "../../model/diagnostics.ts";
import { causeOf, isOriginal, isUsedPath, type InputFile } from "./file.ts";
import { LIMITS, mebibytes } from "./limits.ts";
import { readZipDirectory, type ZipEntry } from "./zip-directory.ts";

const STORED = 0;
const DEFLATED = 8;
/** Deflate expands about a thousandfold at most, so a false size is caught within 16 MiB. */
const SLICE_BYTES = 16_384;

function damaged(shown: string, error: unknown): InputError {
  return inputError("ERR_BAD_ZIP", shown, `cannot be unzipped: ${causeOf(error)}.`);
}

function inflate(data: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    if (filled + chunk.length > size) throw new Error("it expands past its stated size");
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  for (let at = 0; at < data.length; at += SLICE_BYTES) {
    stream.push(data.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= data.length);
  }
  return bytes;
}

function expand(entry: ZipEntry, shown: string): Uint8Array {
  try {
    if (entry.encrypted) throw new Error("it has a password");
    if (entry.method !== STORED && entry.method !== DEFLATED) {
      throw new Error(`it uses compression method ${entry.method}, not Deflate`);
    }
    const data = bytesOf(entry.data);
    const bytes = entry.method === STORED ? data : inflate(data, entry.size);
    if (crc32(bytes) !== entry.checksum) throw new Error("it is damaged: its checksum is wrong");
    return bytes;
  } catch (error) {
    throw damaged(shown, error);
  }
}

function checkSizes(all: ZipEntry[], used: ZipEntry[], zipBytes: number, shown: string): void {
  const total = (entries: ZipEntry[]): number => entries.reduce((sum, { size }) => sum + size, 0);
  const refuse = (bytes: number, limit: string): InputError =>
    inputError(
      "ERR_INPUT_LIMIT",
      shown,
      `expands to ${mebibytes(bytes)}, past the limit of ${limit}. If it is genuine, unzip it and name the folder.`,
    );
  if (total(all) > Math.max(LIMITS.zipBytesAtAnyRatio, zipBytes * LIMITS.zipRatio)) {
    throw refuse(total(all), `${LIMITS.zipRatio} times its size`);
  }
  if (total(used) > LIMITS.zipBytes) throw refuse(total(used), mebibytes(LIMITS.zipBytes));
}

/** The files of use in a zip, and its originals. Each is expanded only when it is read. */
export function listZip(zip: InputFile, content: Content): InputFile[] {
  let entries: ZipEntry[];
  try {
    entries = readZipDirectory(content, zip.shown);
  } catch (error) {
    throw damaged(zip.shown, error);
  }
  const escaping = entries.find(({ path }) => /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(path));
  if (escaping) {
    const cause = `names a path outside itself (${escaping.path}).`;
    throw inputError("ERR_UNSAFE_ZIP", zip.shown, cause);
  }
  const used = entries.filter(({ path }) => isUsedPath(path));
  checkSizes(entries, used, content.length, zip.shown);
  const spill = new Spill();
  return [...used, ...entries.filter(({ path }) => isOriginal(path))].map((entry) => {
    const shown = `${zip.shown}/${entry.path}`;
    const read = (): Uint8Array => expand(entry, shown);
    let kept: Content | undefined;
    return { path: entry.path, shown, read, locate: () => (kept ??= spill.keep(read())) };
  });
}
