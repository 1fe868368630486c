import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { tagAt } from "../../../runtime-kernel/codecs/bytes.ts";
import { readInto, type Extent } from "../../cache/content.ts";
import { readHeader, type WemHeader } from "./header.ts";
import { createAudio, isPcm, type OpenRecording } from "./index.ts";
import type { FileOrigin } from "./origin.ts";
import { readPcm } from "./pcm.ts";
import type { Source } from "./source.ts";
import { isWav, readSamples, readWav, REMEDY } from "./standard-wav.ts";

/** How much is read at once. All but a file's samples must lie this near to its ends. */
const BLOCK_BYTES = 2 ** 20;
/** A smaller file is read whole. */
const LONG_BYTES = 4 * BLOCK_BYTES;

const NO_BYTES = new Uint8Array();

type Fill = (target: Uint8Array, position: number) => Uint8Array;

interface Format {
  headerOf(ends: Uint8Array): WemHeader | undefined;
  sourceOf(header: WemHeader): Source;
  remedy?: string;
}

/** What a file's ends say, and where its samples lie. */
interface Ends extends Pick<Source, "codec" | "frames"> {
  header: WemHeader;
  byteOffset: number;
  length: number;
}

const FORMATS: Record<FileOrigin["kind"], Format> = {
  standard: {
    headerOf: (ends) => (isWav(ends) ? readWav(ends)[0] : undefined),
    sourceOf: readSamples,
    remedy: REMEDY,
  },
  wem: {
    headerOf(ends) {
      const header = tagAt(ends, 0) === "RIFF" ? readHeader(ends) : undefined;
      return header && isPcm(header) ? header : undefined;
    },
    sourceOf: readPcm,
  },
};

/** Reads parts of an extent for as long as its file stays as it is now. */
function partsOf({ file, offset }: Extent): Fill {
  const stamp = (): string => {
    if (typeof file !== "string") return "";
    const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  };
  const first = stamp();
  return (target, position) => {
    readInto(target, { file, offset: offset + position, length: target.length });
    if (stamp() === first) return target;
    throw new Error("it changed while it was being read");
  };
}

function hashOf(fill: Fill, size: number): string {
  const [hash, block] = [createHash("sha256"), new Uint8Array(BLOCK_BYTES)];
  for (let at = 0; at < size; at += BLOCK_BYTES)
    hash.update(fill(block.subarray(0, size - at), at));
  return hash.digest("hex");
}

/** The header, with no view of the file's ends, so that those can be collected at once. */
function readEnds(format: Format, fill: Fill, size: number): Ends | undefined {
  // The middle is never touched, so it takes no memory unless the allocator clears it.
  const ends = new Uint8Array(size);
  for (const at of [0, size - BLOCK_BYTES]) fill(ends.subarray(at, at + BLOCK_BYTES), at);
  const header = format.headerOf(ends);
  if (!header) return undefined;
  const { codec, frames, decodeRange } = format.sourceOf(header);
  const { byteOffset, length } = header.data;
  if (!decodeRange || byteOffset > BLOCK_BYTES || byteOffset + length < size - BLOCK_BYTES) {
    return undefined;
  }
  header.chunks.delete("data");
  const chunks = new Map([...header.chunks].map(([id, body]) => [id, body.slice()]));
  const copy = { ...header, chunks, format: header.format.slice(), data: NO_BYTES };
  return { header: copy, codec, frames, byteOffset, length };
}

function open(origin: FileOrigin, extent: Extent, remedy?: string): OpenRecording | undefined {
  const [format, fill] = [FORMATS[origin.kind], partsOf(extent)];
  const ends = readEnds(format, fill, extent.length);
  if (!ends) return undefined;
  const { header, codec, frames, byteOffset, length } = ends;

  // An encoder asks for a packet's worth at a time.
  const block = new Uint8Array(BLOCK_BYTES);
  let held = { from: 0, bytes: NO_BYTES as Uint8Array };
  function decodeRange(start: number, end: number): Float32Array[] {
    const [from, to] = [start, end].map((frame) => Math.min(frame * header.blockBytes, length));
    if (from < held.from || to > held.from + held.bytes.length) {
      const target =
        to - from > BLOCK_BYTES ? new Uint8Array(to - from) : block.subarray(0, length - from);
      held = { from, bytes: fill(target, byteOffset + from) };
    }
    const data = held.bytes.subarray(from - held.from, to - held.from);
    return format.sourceOf({ ...header, data }).decodeRange!(0, Infinity);
  }
  const decode = async (): Promise<Float32Array[]> => decodeRange(0, frames);
  const inParts = { codec, sampleRate: header.sampleRate, frames, decode, decodeRange };
  const audio = createAudio(NO_BYTES, origin.file, header, inParts, remedy ?? format.remedy);
  const hash = hashOf(fill, extent.length);
  return { ...audio, origin, fingerprint: () => hash };
}

/**
 * A long WAV or WEM file of PCM, whose samples stay on disk. Undefined for any other file, or one
 * with a fault: reading it whole then names the cause.
 */
export function openLongPcm(origin: FileOrigin, remedy?: string): OpenRecording | undefined {
  const { content } = origin;
  if (content instanceof Uint8Array || content.length <= LONG_BYTES) return undefined;
  try {
    return open(origin, content, remedy);
  } catch {
    return undefined;
  }
}
