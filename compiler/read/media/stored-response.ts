import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { Fft } from "../../../runtime-kernel/units/dsp/fft.ts";
import type { Recording } from "../../model/media.ts";
import { readChannelLayout } from "./channels.ts";
import { roundToBits } from "./convert.ts";
import { MAX_SAMPLE_RATE } from "./header.ts";
import { createAudio } from "./index.ts";

// Wwise stores a Convolution Reverb's response as it convolves with it: in partitions, each the
// spectrum of half an FFT of samples and as many zeros, less the high bins that are too quiet.

const VERSION = 0x0400;
const HEADER_BYTES = 48;
/** By sample type: a 32-bit float, which is stored doubled, or the top half of one. */
const SAMPLE_TYPES: Record<number, { bytes: number; scale: number } | undefined> = {
  0: { bytes: 4, scale: 0.5 },
  2: { bytes: 2, scale: 1 },
};
/** The error that rounding may add, against the response's own level: −80 dB. */
const ROUNDING_ERROR = 1e-4;

interface Partitions {
  size: number;
  sampleRate: number;
  /** Wwise's channel configuration. */
  configuration: number;
  channels: number;
  /** How many bins each partition keeps. */
  counts: number[];
  /** The real and imaginary parts of those bins, channel after channel. */
  valueAt(index: number): number;
}

function readPartitions(bytes: Uint8Array): Partitions {
  const view = viewOf(bytes);
  if (bytes.length < HEADER_BYTES) throw new Error("it is cut short");
  const type = SAMPLE_TYPES[view.getUint16(2, true)];
  const [size, sampleRate, configuration] = [4, 8, 12].map((at) => view.getUint32(at, true));
  const channels = configuration & 0xff;
  const isSane = size >= 64 && size <= 2 ** 16 && !(size & (size - 1)) && channels && sampleRate;
  if (view.getUint16(0, true) !== VERSION || !type || !isSane) {
    throw new Error("its format is not known, and may be one for a console's own hardware");
  }

  if (sampleRate > MAX_SAMPLE_RATE) throw new Error(`its rate is ${sampleRate} Hz`);

  const length = view.getUint32(28, true);
  const start = HEADER_BYTES + 16 * Math.ceil(length / 8);
  if (start > bytes.length) throw new Error("it is cut short");
  const counts = Array.from({ length }, (_, at) => view.getUint16(HEADER_BYTES + 2 * at, true));
  const bins = counts.reduce((sum, count) => sum + count, 0);
  if (bins !== view.getUint32(32, true) || counts.some((count) => count > size / 2 + 1)) {
    throw new Error("its partitions do not match its header");
  }
  if (start + 2 * bins * channels * type.bytes > bytes.length) throw new Error("it is cut short");

  const word = viewOf(new Uint8Array(4));
  function valueAt(index: number): number {
    if (type!.bytes === 4) return type!.scale * view.getFloat32(start + 4 * index, true);
    word.setUint16(0, view.getUint16(start + 2 * index, true));
    return word.getFloat32(0);
  }
  return { size, sampleRate, configuration, channels, counts, valueAt };
}

function toSamples(
  { size, channels, counts, valueAt }: Partitions,
  frames: number,
): Float32Array[] {
  const fft = new Fft(size);
  const block = new Float64Array(size + 2);
  let next = 0;
  return Array.from({ length: channels }, () => {
    const samples = new Float32Array(frames);
    for (const [partition, count] of counts.entries()) {
      block.fill(0);
      for (let index = 0; index < 2 * count; index++) block[index] = valueAt(next++);
      block[1] = 0; // DC has no imaginary part.
      fft.inverse(block);
      const start = (partition * size) / 2;
      for (let frame = 0; frame < size; frame++) samples[start + frame] += block[frame] / size;
    }
    return samples;
  });
}

/** Keeps no more bits than can be heard, so that it ships as a small FLAC and not as floats. */
function rounded(channels: Float32Array[]): Float32Array[] {
  const powers = channels.map((side) => side.reduce((sum, x) => sum + x * x, 0) / side.length);
  const step = Math.sqrt(12 * Math.max(...powers)) * ROUNDING_ERROR;
  return roundToBits(channels, Math.min(24, Math.ceil(1 - Math.log2(step))) || 24);
}

/** Reads a Convolution Reverb's plug-in media. Throws an error that gives the cause if it cannot. */
export function readStoredResponse(bytes: Uint8Array, file: string): Recording {
  const partitions = readPartitions(bytes);
  const { size, sampleRate, configuration, channels, counts } = partitions;
  const frames = ((counts.length + 1) * size) / 2;
  const container = {
    channels,
    layout: readChannelLayout(configuration, channels),
    chunks: new Map(),
  };
  const decode = async (): Promise<Float32Array[]> => rounded(toSamples(partitions, frames));
  return createAudio(bytes, file, container, { codec: "spectra", sampleRate, frames, decode });
}
