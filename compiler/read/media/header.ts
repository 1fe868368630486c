import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { riffChunks } from "../../../runtime-kernel/codecs/wav.ts";
import type { MediaShape } from "../../model/media.ts";
import { type ChannelLayout, readChannelLayout } from "./channels.ts";

/** Wwise counts channels in one byte. */
const MAX_CHANNELS = 255;
export const MAX_SAMPLE_RATE = 768_000;

/** The parts of a WEM file, a RIFF file, that every codec shares. */
export interface WemHeader {
  formatTag: number;
  channels: number;
  sampleRate: number;
  blockBytes: number;
  bitsPerSample: number;
  layout: ChannelLayout;
  format: Uint8Array;
  data: Uint8Array;
  chunks: Map<string, Uint8Array>;
}

/** The signature, the file's size, and the start of its first chunk. */
const OPENING_BYTES = 20;

/** A streamed file may hold its prefetched start, header and all, and then the whole of itself. */
function withoutPrefetch(bytes: Uint8Array): Uint8Array {
  const spare = bytes.length - (viewOf(bytes).getUint32(4, true) + 8);
  if (spare < OPENING_BYTES) return bytes;
  const searched = Buffer.from(bytes.subarray(0, spare + OPENING_BYTES));
  return bytes.subarray(searched.lastIndexOf(searched.subarray(0, OPENING_BYTES)));
}

/** Undefined when the bytes end before the audio does. */
export function readHeader(file: Uint8Array): WemHeader | undefined {
  if (file.length < 12) return undefined;
  const bytes = withoutPrefetch(file);
  const cutShort = viewOf(bytes).getUint32(4, true) + 8 > bytes.length;
  const chunks = new Map<string, Uint8Array>();
  for (const { id, body, whole } of riffChunks(bytes.subarray(12))) {
    if (whole) chunks.set(id, body);
    else if (id === "data") return undefined;
  }
  const format = chunks.get("fmt ");
  const data = chunks.get("data");
  if (!data && cutShort) return undefined;
  if (!format || !data) throw new Error(`it has no ${format ? "data" : "format"} chunk`);

  const fields = formatFields({ format }, 16);
  const channels = fields.getUint16(2, true);
  const sampleRate = fields.getUint32(4, true);
  if (channels < 1 || channels > MAX_CHANNELS) {
    throw new Error(`it has ${channels} channels, and 1 to ${MAX_CHANNELS} are supported`);
  }
  if (sampleRate < 1 || sampleRate > MAX_SAMPLE_RATE) {
    throw new Error(`its rate is ${sampleRate} Hz, and 1 to ${MAX_SAMPLE_RATE} are supported`);
  }
  return {
    formatTag: fields.getUint16(0, true),
    channels,
    sampleRate,
    blockBytes: fields.getUint16(12, true),
    bitsPerSample: fields.getUint16(14, true),
    layout: readChannelLayout(format.length >= 24 ? fields.getUint32(20, true) : 0, channels),
    format,
    data,
    chunks,
  };
}

/** The format chunk, which must be at least `length` bytes long. */
export function formatFields({ format }: Pick<WemHeader, "format">, length: number): DataView {
  if (format.length < length) throw new Error("its format chunk is too short for its codec");
  return viewOf(format);
}

/** The sampler chunk's first loop, kept within the audio. Editors write 0..0 for no loop. */
export function readLoop(
  { chunks }: Pick<WemHeader, "chunks">,
  frames: number,
): MediaShape["loop"] {
  const sampler = chunks.get("smpl");
  if (!sampler || sampler.length < 52) return null;
  const view = viewOf(sampler);
  if (view.getUint32(28, true) === 0) return null;
  const start = view.getUint32(44, true);
  const end = Math.min(view.getUint32(48, true) + 1, frames);
  return end - start > 1 ? { start, end } : null;
}

const CUE_BYTES = 24;

/** Cue points in time order, with their labels. */
export function readMarkers({ chunks }: Pick<WemHeader, "chunks">): MediaShape["markers"] {
  const cues = chunks.get("cue ");
  if (!cues) return [];
  const view = viewOf(cues);
  if (cues.length < 4 || 4 + view.getUint32(0, true) * CUE_BYTES > cues.length) {
    throw new Error("its list of markers is cut short");
  }
  const labels = new Map<number, string>();
  for (const { id, body } of riffChunks(chunks.get("LIST")?.subarray(4) ?? new Uint8Array())) {
    if (id !== "labl" || body.length < 4) continue;
    const [label] = new TextDecoder().decode(body.subarray(4)).split("\0", 1);
    labels.set(viewOf(body).getUint32(0, true), label);
  }
  const markers = Array.from({ length: view.getUint32(0, true) }, (_, index) => ({
    frame: view.getUint32(8 + index * CUE_BYTES, true),
    label: labels.get(view.getUint32(4 + index * CUE_BYTES, true)) ?? "",
  }));
  return markers.toSorted((a, b) => a.frame - b.frame);
}
