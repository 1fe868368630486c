import { tagAt, viewOf } from "./bytes.ts";
import { readOggPackets } from "./ogg-packets.ts";
import {
  decodeOpusPackets,
  decodeVorbisPackets,
  OPUS_RATE,
  readOpusHead,
} from "./packet-decoders.ts";
import { type DecodedMedia, decodeWav } from "./wav.ts";

/** What a browser's `decodeAudioData` gives at the file's own rate, for Ogg, FLAC and WAV. */
export async function decodeMedia(bytes: Uint8Array): Promise<DecodedMedia> {
  switch (tagAt(bytes, 0)) {
    case "OggS":
      return decodeOgg(bytes);
    case "fLaC":
      return decodeFlac(bytes);
    case "RIFF":
      return decodeWav(bytes);
    default:
      throw new Error("it is not an Ogg, FLAC or WAV file");
  }
}

async function decodeOgg(bytes: Uint8Array): Promise<DecodedMedia> {
  const { packets, granule } = readOggPackets(bytes);
  const [head = new Uint8Array()] = packets;
  if (tagAt(head, 0, 8) === "OpusHead") {
    const { layout, preSkip } = readOpusHead(head);
    const channels = await decodeOpusPackets(layout, packets.slice(2), preSkip, granule - preSkip);
    return { sampleRate: OPUS_RATE, channels };
  }
  if (tagAt(head, 1, 6) !== "vorbis") throw new Error("the Ogg stream is neither Vorbis nor Opus");
  const channels = await decodeVorbisPackets(packets.slice(0, 3), packets.slice(3), granule);
  return { sampleRate: viewOf(head).getUint32(12, true), channels };
}

/** Where a FLAC file's stream information holds the low 32 bits of its length, big-endian. */
export const FLAC_LENGTH_OFFSET = 22;

async function decodeFlac(bytes: Uint8Array): Promise<DecodedMedia> {
  const { FLACDecoder } = await import("@wasm-audio-decoders/flac");
  const decoder = new FLACDecoder();
  await decoder.ready;
  const parts = [await decoder.decode(bytes), await decoder.flush()];
  const frames = parts[0].samplesDecoded + parts[1].samplesDecoded;
  const [error] = parts.flatMap((part) => part.errors);
  if (error) throw new Error(error.message);
  if (frames === 0 || frames < viewOf(bytes).getUint32(FLAC_LENGTH_OFFSET)) {
    throw new Error("the FLAC file is cut short");
  }
  const sounding = parts.filter((part) => part.samplesDecoded > 0);
  const { sampleRate, bitDepth, channelData } = sounding[0];
  // The library divides by the largest integer, one less than the full scale that browsers use.
  const fullScale = 2 ** (bitDepth - 1);
  const channels = channelData.map((_, channel) => {
    const samples = new Float32Array(frames);
    let frame = 0;
    for (const part of sounding) {
      for (const sample of part.channelData[channel]) {
        samples[frame++] = Math.round(sample * (fullScale - 1)) / fullScale;
      }
    }
    return samples;
  });
  return { sampleRate, channels };
}
