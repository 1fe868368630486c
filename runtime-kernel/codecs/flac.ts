import { crcStep, viewOf } from "./bytes.ts";
import type { DecodedMedia } from "./wav.ts";

/** Where a FLAC file's stream information holds the low 32 bits of its length, big-endian. */
export const FLAC_LENGTH_OFFSET = 22;

export async function decodeFlac(bytes: Uint8Array): Promise<DecodedMedia> {
  const blocks = splitBlocks(bytes.subarray(audioOffset(bytes)));
  const { FLACDecoder } = await import("@wasm-audio-decoders/flac");
  const decoder = new FLACDecoder();
  await decoder.ready;
  const { errors, samplesDecoded, sampleRate, bitDepth, channelData } =
    await decoder.decodeFrames(blocks);
  if (errors.length > 0) throw new Error(errors[0].message);
  if (samplesDecoded === 0 || samplesDecoded < viewOf(bytes).getUint32(FLAC_LENGTH_OFFSET)) {
    throw new Error("the FLAC file is cut short");
  }
  // The library divides by the largest integer, one less than the full scale that browsers use.
  const fullScale = 2 ** (bitDepth - 1);
  for (const samples of channelData) {
    for (let frame = 0; frame < samples.length; frame++) {
      samples[frame] = Math.round(samples[frame] * (fullScale - 1)) / fullScale;
    }
  }
  return { sampleRate, channels: channelData };
}

/** Past the signature and the metadata, whose last part has its top bit set. */
function audioOffset(bytes: Uint8Array): number {
  let at = 4;
  for (let last = false; !last && at + 4 <= bytes.length;) {
    last = bytes[at] >= 0x80;
    at += 4 + (viewOf(bytes).getUint32(at) & 0xffffff);
  }
  return at;
}

/**
 * Blocks do not state their size: one ends where its CRC-16 comes to zero and a header follows.
 * The library's own parser loses some, such as a very short last block.
 */
function splitBlocks(audio: Uint8Array): Uint8Array[] {
  const isHeader = (at: number): boolean =>
    audio[at] === audio[0] &&
    audio[at + 1] === audio[1] &&
    (audio[at + 2] & 0xf) === (audio[2] & 0xf) && // sample rate
    (audio[at + 3] & 0xf) === (audio[3] & 0xf); // sample size
  const addToCrc = crcStep(0x8005, 16);
  const blocks: Uint8Array[] = [];
  for (let at = 0, start = 0, crc = 0; at < audio.length;) {
    crc = addToCrc(crc, audio[at++]);
    if (crc === 0 && (at === audio.length || isHeader(at))) {
      blocks.push(audio.subarray(start, at));
      start = at;
    }
  }
  return blocks;
}
