import { tagAt, viewOf } from "./bytes.ts";

export interface DecodedMedia {
  sampleRate: number;
  /** One array a channel, all of one length. */
  channels: Float32Array[];
}

const FLOAT_FORMAT = 3;
const EXTENSIBLE_FORMAT = 0xfffe;
/** Which speakers quad, 5.1 and 7.1 are for, by their number of channels. */
const SPEAKER_MASKS: Record<number, number | undefined> = { 4: 0x33, 6: 0x60f, 8: 0x63f };
/** The GUID of floating-point samples, after its first four bytes. */
const SUBTYPE_END = [0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71];

/** A 32-bit float WAV file. Samples beyond full scale are kept. */
export function encodeFloatWav({ sampleRate, channels }: DecodedMedia): Uint8Array {
  const frameBytes = channels.length * 4;
  const dataBytes = (channels[0]?.length ?? 0) * frameBytes;
  const mask = SPEAKER_MASKS[channels.length];
  const formatBytes = mask ? 40 : 16;
  const start = 28 + formatBytes;
  const bytes = new Uint8Array(start + dataBytes);
  const view = new DataView(bytes.buffer);
  const text = new TextEncoder();
  bytes.set(text.encode("RIFF"), 0);
  view.setUint32(4, bytes.length - 8, true);
  bytes.set(text.encode("WAVEfmt "), 8);
  view.setUint32(16, formatBytes, true);
  view.setUint16(20, mask ? EXTENSIBLE_FORMAT : FLOAT_FORMAT, true);
  view.setUint16(22, channels.length, true);
  view.setUint32(24, sampleRate, true);
  view.setUint32(28, sampleRate * frameBytes, true);
  view.setUint16(32, frameBytes, true);
  view.setUint16(34, 32, true);
  if (mask) {
    view.setUint16(36, formatBytes - 18, true);
    view.setUint16(38, 32, true);
    view.setUint32(40, mask, true);
    view.setUint32(44, FLOAT_FORMAT, true);
    bytes.set(SUBTYPE_END, 48);
  }
  bytes.set(text.encode("data"), start - 8);
  view.setUint32(start - 4, dataBytes, true);
  channels.forEach((samples, channel) => {
    for (let frame = 0; frame < samples.length; frame++) {
      view.setFloat32(start + frame * frameBytes + channel * 4, samples[frame], true);
    }
  });
  return bytes;
}

export interface PcmLayout {
  channelCount: number;
  bits: number;
  float: boolean;
}

/** Interleaved little-endian samples: 16, 24 or 32-bit integers, or 32-bit floats. */
export function decodePcm(data: Uint8Array, layout: PcmLayout): Float32Array[] {
  const read = sampleReader(viewOf(data), layout);
  const sampleBytes = layout.bits / 8;
  const frameBytes = sampleBytes * layout.channelCount;
  return Array.from({ length: layout.channelCount }, (_, channel) => {
    const samples = new Float32Array(Math.floor(data.length / frameBytes));
    for (let frame = 0; frame < samples.length; frame++) {
      samples[frame] = read(frame * frameBytes + channel * sampleBytes);
    }
    return samples;
  });
}

function sampleReader(view: DataView, { bits, float }: PcmLayout): (at: number) => number {
  if (float && bits === 32) return (at) => view.getFloat32(at, true);
  if (bits === 16) return (at) => view.getInt16(at, true) / 2 ** 15;
  if (bits === 24) return (at) => (view.getInt16(at + 1, true) * 256 + view.getUint8(at)) / 2 ** 23;
  if (bits === 32) return (at) => view.getInt32(at, true) / 2 ** 31;
  throw new Error(`${bits}-bit samples are not supported`);
}

export interface RiffChunk {
  id: string;
  body: Uint8Array;
  /** False when the bytes end before the chunk does. */
  whole: boolean;
}

export function* riffChunks(bytes: Uint8Array): Generator<RiffChunk> {
  const view = viewOf(bytes);
  for (let at = 0; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    const end = at + 8 + size;
    yield { id: tagAt(bytes, at), body: bytes.subarray(at + 8, end), whole: end <= bytes.length };
    // RIFF pads an odd chunk with a zero; Wwise mostly does not.
    at = size % 2 === 1 && bytes[end] === 0 ? end + 1 : end;
  }
}

export function decodeWav(bytes: Uint8Array): DecodedMedia {
  const chunks = [...riffChunks(bytes.subarray(12))];
  const format = chunks.find(({ id }) => id === "fmt ");
  const data = chunks.find(({ id }) => id === "data");
  if (!format || !data?.whole) throw new Error("the WAV file is cut short");
  const view = viewOf(format.body);
  const extensible = view.getUint16(0, true) === EXTENSIBLE_FORMAT;
  const channels = decodePcm(data.body, {
    channelCount: view.getUint16(2, true),
    bits: view.getUint16(14, true),
    float: view.getUint16(extensible ? 24 : 0, true) === FLOAT_FORMAT,
  });
  return { sampleRate: view.getUint32(4, true), channels };
}
