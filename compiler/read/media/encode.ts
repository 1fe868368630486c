import { joinBytes, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import { FLAC_LENGTH_OFFSET } from "../../../runtime-kernel/codecs/flac.ts";
import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { encodeFloatWav } from "../../../runtime-kernel/codecs/wav.ts";
import type { ConvertedChunk, Samples } from "../../model/media.ts";
import { opusStream, timeOpusPackets } from "./opus-stream.ts";
import type { SampleWindows } from "./sample-windows.ts";
import type { PacketStream } from "./source.ts";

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

const OPUS_PACKET_FRAMES = 960;
const OPUS_ENCODER_DELAY = 312;
const OPUS_CHANNEL_BITRATES = { lowest: 3_000, highest: 256_000 };

/**
 * Opus has one rate. The samples are encoded as if they had it, and play at their own, so that
 * nothing is resampled and every length and loop point stays exact. They must lie within ±1.
 */
export async function encodeOpus(samples: SampleWindows, bitrate: number): Promise<PacketStream> {
  const { default: OpusScript } = await import("opusscript");
  const { channelCount, frames, sampleRate } = samples;
  const { lowest, highest } = OPUS_CHANNEL_BITRATES;
  const channelBitrate = (bitrate * OPUS_RATE) / sampleRate / channelCount;
  const encoder = new OpusScript(OPUS_RATE, channelCount, OpusScript.Application.AUDIO);
  try {
    encoder.setBitrate(
      Math.round(Math.min(Math.max(channelBitrate, lowest), highest) * channelCount),
    );
    const count = Math.ceil((frames + OPUS_ENCODER_DELAY) / OPUS_PACKET_FRAMES);
    const packets = Array.from({ length: count }, (_, index) =>
      encoder.encode(interleave(samples, index * OPUS_PACKET_FRAMES), OPUS_PACKET_FRAMES),
    );
    return opusStream(timeOpusPackets(packets), channelCount, OPUS_ENCODER_DELAY);
  } finally {
    encoder.delete();
  }
}

/** One packet's worth of 16-bit samples, silent past the end. */
function interleave(windows: SampleWindows, start: number): Buffer {
  const channels = windows.read(start, start + OPUS_PACKET_FRAMES);
  const bytes = Buffer.alloc(OPUS_PACKET_FRAMES * channels.length * 2);
  channels.forEach((samples, channel) => {
    samples.forEach((sample, frame) => {
      const value = Math.min(Math.round(sample * 32768), 32767);
      bytes.writeInt16LE(value, (frame * channels.length + channel) * 2);
    });
  });
  return bytes;
}
