import { joinBytes, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { FLAC_LENGTH_OFFSET } from "../../../runtime-kernel/codecs/flac.ts";
import { encodeFloatWav } from "../../../runtime-kernel/codecs/wav.ts";
import type { ConvertedChunk, Samples } from "../../model/media.ts";

/**
 * Always 24 bits. Browsers agree on how to scale those, and not on 16; FLAC stores nothing for low
 * bits that are all zero.
 */
const FLAC_SCALE = 2 ** 23;
/** The encoder has a small heap of fixed size. */
const FLAC_FRAMES_A_CALL = 65_536;

/** FLAC where it can hold every sample exactly, and float WAV otherwise. */
export async function encodeLossless(samples: Samples): Promise<ConvertedChunk> {
  const fits = (sample: number): boolean =>
    sample >= -1 && sample < 1 && Number.isInteger(sample * FLAC_SCALE);
  const range = { skip: 0, frames: samples.channels[0].length };
  return samples.channels.every((channel) => channel.every(fits))
    ? { bytes: await encodeFlac(samples), extension: "flac", ...range }
    : { bytes: encodeFloatWav(samples), extension: "wav", ...range };
}

async function encodeFlac({ sampleRate, channels }: Samples): Promise<Uint8Array> {
  const { default: createEncoder } = await import("@audio/encode-flac");
  const encoder = await createEncoder({ sampleRate, channels: channels.length, bitDepth: 24 });
  const frames = channels[0].length;
  const parts: Uint8Array[] = [];
  // The encoder multiplies by the largest integer, one less than full scale.
  const rescale = (sample: number): number => (sample * FLAC_SCALE) / (FLAC_SCALE - 1);
  for (let start = 0; start < frames; start += FLAC_FRAMES_A_CALL) {
    const end = start + FLAC_FRAMES_A_CALL;
    parts.push(
      encoder.encode(channels.map((channel) => channel.subarray(start, end).map(rescale))),
    );
  }
  const bytes = joinBytes([...parts, encoder.flush()]);
  // The encoder streams, so it cannot go back to write the length.
  viewOf(bytes).setUint32(FLAC_LENGTH_OFFSET, frames);
  return bytes;
}
