import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Recording } from "../../model/media.ts";
import { LIMITS } from "../input/limits.ts";
import { createAudio } from "./index.ts";
import type { FileOrigin } from "./origin.ts";
import { isWav, readSamples, readWav } from "./standard-wav.ts";
import { REMEDY } from "./standard.ts";

/** How much is read at once. All but a file's samples must lie this near to its ends. */
const BLOCK_BYTES = 2 ** 20;
/** A smaller file is read whole. */
const LONG_BYTES = 8 * BLOCK_BYTES;

type Fill = (target: Uint8Array, position: number) => Uint8Array;

/** Reads parts of a file for as long as it stays as it is now. */
function partsOf(disk: string): Fill {
  const stamp = (): string => {
    const { ino, size, mtimeNs, ctimeNs } = statSync(disk, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  };
  const first = stamp();
  return (target, position) => {
    const file = openSync(disk, "r");
    try {
      const length = readSync(file, target, 0, target.length, position);
      if (length === target.length && stamp() === first) return target;
      throw new Error("it changed while it was being read");
    } finally {
      closeSync(file);
    }
  };
}

function hashOf(fill: Fill, size: number): string {
  const [hash, block] = [createHash("sha256"), new Uint8Array(BLOCK_BYTES)];
  for (let at = 0; at < size; at += BLOCK_BYTES)
    hash.update(fill(block.subarray(0, size - at), at));
  return hash.digest("hex");
}

function open(disk: string, file: string, size: number): Recording | undefined {
  const fill = partsOf(disk);
  // The middle is never touched, and so takes no memory.
  const ends = new Uint8Array(size);
  for (const at of [0, size - BLOCK_BYTES]) fill(ends.subarray(at, at + BLOCK_BYTES), at);
  if (!isWav(ends)) return undefined;
  const [header, source] = readWav(ends);
  const { byteOffset, length } = header.data;
  if (!source.decodeRange || byteOffset > BLOCK_BYTES || byteOffset + length < size - BLOCK_BYTES) {
    return undefined;
  }

  // An encoder asks for a packet's worth at a time.
  let held = { from: 0, bytes: new Uint8Array() as Uint8Array };
  function decodeRange(start: number, end: number): Float32Array[] {
    const [from, to] = [start, end].map((frame) => Math.min(frame * header.blockBytes, length));
    if (from < held.from || to > held.from + held.bytes.length) {
      const count = Math.min(Math.max(to - from, BLOCK_BYTES), length - from);
      held = { from, bytes: fill(new Uint8Array(count), byteOffset + from) };
    }
    const data = held.bytes.subarray(from - held.from, to - held.from);
    return readSamples({ ...header, data }).decodeRange!(0, Infinity);
  }
  const decode = async (): Promise<Float32Array[]> => decodeRange(0, source.frames);
  const audio = createAudio(ends, file, header, { ...source, decode, decodeRange }, REMEDY);
  const hash = hashOf(fill, size);
  const origin: FileOrigin = { kind: "standard", file, content: { disk } };
  return { ...audio, origin, fingerprint: () => hash };
}

/**
 * A long WAV file whose samples stay on disk. Undefined for any other file, or one with a fault:
 * reading it whole then names the cause.
 */
export function openLongWav(disk: string, file: string): Recording | undefined {
  try {
    const { size } = statSync(disk);
    const isLong = /\.wave?$/i.test(disk) && size > LONG_BYTES && size <= LIMITS.fileBytes;
    return isLong ? open(disk, file, size) : undefined;
  } catch {
    return undefined;
  }
}
