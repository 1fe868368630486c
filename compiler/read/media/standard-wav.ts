import { tagAt, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { riffChunks } from "../../../runtime-kernel/codecs/wav.ts";
import { readHeader, type WemHeader } from "./header.ts";
import { readPcm } from "./pcm.ts";
import type { Source } from "./source.ts";

export const REMEDY = "Export it again as WAV (PCM), FLAC, Ogg Vorbis, Ogg Opus or MP3.";

const [INTEGER_FORMAT, FLOAT_FORMAT, EXTENSIBLE_FORMAT] = [1, 3, 0xfffe];
/** A program that writes to a pipe cannot go back for the size, and gives 0 or at least this. */
const UNKNOWN_SIZE = 0x7fff0000;
const CUE_BYTES = 24;

/** Fills in the size of the samples where it is unknown or, as in RF64, given elsewhere. */
function withDataSize(bytes: Uint8Array): Uint8Array {
  let size = Infinity;
  for (const { id, body } of riffChunks(bytes.subarray(12))) {
    if (id === "ds64" && body.length >= 16) size = Number(viewOf(body).getBigUint64(8, true));
    if (id !== "data") continue;
    const start = body.byteOffset - bytes.byteOffset;
    const stated = viewOf(bytes).getUint32(start - 4, true);
    const isUnfinished = stated === 0 && viewOf(bytes).getUint32(4, true) + 8 <= start;
    if (stated < UNKNOWN_SIZE && !isUnfinished) break;
    const sized = Uint8Array.from(bytes);
    viewOf(sized).setUint32(start - 4, size < 2 ** 32 ? size : bytes.length - start, true);
    return sized;
  }
  return bytes;
}

/** Wwise gives a cue's frame as its position. Editors give it last, and may leave the position 0. */
function withPositions(cues: Uint8Array): Uint8Array {
  const placed = Uint8Array.from(cues);
  for (let at = 4; at + CUE_BYTES <= placed.length; at += CUE_BYTES) {
    if (viewOf(placed).getUint32(at + 20, true)) placed.copyWithin(at + 4, at + 20, at + 24);
  }
  return placed;
}

/** Beside the depths that Wwise writes, WAV files come in 8-bit integers and 64-bit floats. */
export function readSamples(header: WemHeader): Source {
  const { formatTag, format, channels, sampleRate, data } = header;
  const coding = formatTag === EXTENSIBLE_FORMAT ? (format[24] ?? INTEGER_FORMAT) : formatTag;
  if (coding !== INTEGER_FORMAT && coding !== FLOAT_FORMAT)
    throw new Error("it is a compressed WAV file");
  // 12 or 20 bits fill the top of whole bytes.
  const bits = Math.ceil(header.bitsPerSample / 8) * 8;
  if (bits !== 8 && bits !== 64) return readPcm({ ...header, bitsPerSample: bits });
  const view = viewOf(data);
  const sampleAt = (index: number): number =>
    bits === 8 ? (data[index] - 128) / 128 : view.getFloat64(index * 8, true);
  const frames = Math.floor(data.length / channels / (bits / 8));
  const decode = async (): Promise<Float32Array[]> =>
    Array.from({ length: channels }, (_, channel) =>
      Float32Array.from({ length: frames }, (_, frame) => sampleAt(frame * channels + channel)),
    );
  return { codec: bits === 8 ? "pcm8" : "float64", sampleRate, frames, decode };
}

export function isWav(bytes: Uint8Array): boolean {
  return ["RIFF", "RF64", "BW64"].includes(tagAt(bytes, 0));
}

/** A WAV or RF64 file as editors and recorders write one. */
export function readWav(given: Uint8Array): [WemHeader, Source] {
  const bytes = withDataSize(given);
  const header = readHeader(bytes);
  if (!header) throw new Error("it is cut short");
  const { chunks } = header;
  // Tags are in a list too.
  const labels = [...riffChunks(bytes.subarray(12))].find(
    ({ id, body }) => id + tagAt(body, 0) === "LISTadtl",
  );
  if (labels) chunks.set("LIST", labels.body);
  const cues = chunks.get("cue ");
  if (cues?.length) chunks.set("cue ", withPositions(cues));
  else chunks.delete("cue ");
  return [header, readSamples(header)];
}
