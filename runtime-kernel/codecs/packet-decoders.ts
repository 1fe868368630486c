import type { OggVorbisDecoder } from "@wasm-audio-decoders/ogg-vorbis";
import { viewOf } from "./bytes.ts";

export const OPUS_RATE = 48_000;

/** How the channels of an Opus packet are spread over its streams. */
export interface OpusLayout {
  channels: number;
  streamCount: number;
  coupledStreamCount: number;
  channelMappingTable: number[];
}

interface Decoded {
  channelData: Float32Array[];
  samplesDecoded: number;
  errors: { message: string }[];
}

/** The decoders hold each packet's output apart until a call returns. */
const PACKETS_A_CALL = 256;

/** Decodes `frames` frames, after dropping the first `skip`. */
async function collect(
  packets: Uint8Array[],
  { channels, skip, frames }: { channels: number; skip: number; frames: number },
  decode: (batch: Uint8Array[]) => Decoded | Promise<Decoded>,
): Promise<Float32Array[]> {
  const output = Array.from({ length: channels }, () => new Float32Array(frames));
  let position = -skip;
  for (let first = 0; first < packets.length && position < frames; first += PACKETS_A_CALL) {
    const decoded = await decode(packets.slice(first, first + PACKETS_A_CALL));
    if (decoded.errors.length > 0) throw new Error(decoded.errors[0].message);
    const from = Math.max(0, -position);
    if (from < decoded.samplesDecoded) {
      output.forEach((samples, channel) => {
        const kept = decoded.channelData[channel].subarray(from, frames - position);
        samples.set(kept, position + from);
      });
    }
    position += decoded.samplesDecoded;
  }
  if (position < frames) throw new Error(`only ${position} of ${frames} frames could be decoded`);
  return output;
}

export async function decodeVorbisPackets(
  [identification, , vorbisSetup]: Uint8Array[],
  packets: Uint8Array[],
  frames: number,
): Promise<Float32Array[]> {
  const library = await import("@wasm-audio-decoders/ogg-vorbis");
  const decoder = new library.OggVorbisDecoder();
  await decoder.ready;
  // Pages are handed over ready parsed: the library's own parser guesses at the setup header.
  const decodePage = (data: Uint8Array, batch: Uint8Array[]): Promise<Decoded> => {
    const codecFrames = batch.map((packet) => ({ data: packet, header: { vorbisSetup } }));
    const pages: unknown = [{ data, codecFrames }];
    return decoder.decodeOggPages(pages as Parameters<OggVorbisDecoder["decodeOggPages"]>[0]);
  };
  await decodePage(identification, []);
  // The decoder is a WebAssembly instance of its own, which is collected whole.
  const range = { channels: identification[11], skip: 0, frames };
  return collect(packets, range, (batch) => decodePage(new Uint8Array(), batch));
}

export async function decodeOpusPackets(
  layout: OpusLayout,
  packets: Uint8Array[],
  skip: number,
  frames: number,
): Promise<Float32Array[]> {
  const { OpusDecoder } = await import("opus-decoder");
  const decoder = new OpusDecoder(layout);
  await decoder.ready;
  const range = { channels: layout.channels, skip, frames };
  return collect(packets, range, (batch) => decoder.decodeFrames(batch));
}

/** Mono or stereo, in one stream. */
export function plainOpusLayout(channels: number): OpusLayout {
  const channelMappingTable = [0, 1].slice(0, channels);
  return { channels, streamCount: 1, coupledStreamCount: channels - 1, channelMappingTable };
}

export function readOpusHead(head: Uint8Array): { layout: OpusLayout; preSkip: number } {
  const channels = head[9];
  const layout =
    head[18] === 0
      ? plainOpusLayout(channels)
      : {
          channels,
          streamCount: head[19],
          coupledStreamCount: head[20],
          channelMappingTable: [...head.subarray(21, 21 + channels)],
        };
  return { layout, preSkip: viewOf(head).getUint16(10, true) };
}
