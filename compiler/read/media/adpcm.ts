import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import type { WemHeader } from "./header.ts";
import type { Source } from "./source.ts";

/** Decodes one channel's block, which needs no other, until `output` is full. */
type BlockDecoder = (block: Uint8Array, output: Int16Array) => void;

const IMA_BLOCK_BYTES = 36;
const IMA_HEADER_BYTES = 4;
const PLATINUM_HEADER_BYTES = 5;

export function readImaAdpcm(header: WemHeader): Source {
  if (header.blockBytes !== IMA_BLOCK_BYTES * header.channels) throw blockSizeError(header);
  // The header's sample comes first, and the last code goes unused.
  return blockSource(header, "imaAdpcm", (IMA_BLOCK_BYTES - IMA_HEADER_BYTES) * 2, decodeImaBlock);
}

export function readPlatinumAdpcm(header: WemHeader): Source {
  const codeBytes = header.blockBytes / header.channels - PLATINUM_HEADER_BYTES;
  if (!Number.isInteger(codeBytes) || codeBytes < 1) throw blockSizeError(header);
  return blockSource(header, "platinumAdpcm", 2 + codeBytes * 2, decodePlatinumBlock);
}

function blockSizeError({ blockBytes, channels }: WemHeader): Error {
  return new Error(`its ADPCM blocks of ${blockBytes} bytes do not fit ${channels} channels`);
}

/** Channels take turns, a block each. */
function blockSource(
  { data, channels, blockBytes, sampleRate }: WemHeader,
  codec: string,
  blockFrames: number,
  decodeBlock: BlockDecoder,
): Source {
  const blocks = Math.floor(data.length / blockBytes);
  const channelBytes = blockBytes / channels;
  const frames = blocks * blockFrames;
  function decodeRange(start: number, end: number): Float32Array[] {
    const first = Math.min(Math.floor(start / blockFrames), blocks);
    const count = Math.min(Math.ceil(end / blockFrames), blocks) - first;
    const samples = new Int16Array(count * blockFrames);
    const wanted = samples.subarray(start - first * blockFrames, end - first * blockFrames);
    return Array.from({ length: channels }, (_, channel) => {
      for (let block = 0; block < count; block++) {
        const at = (first + block) * blockBytes + channel * channelBytes;
        const output = samples.subarray(block * blockFrames, (block + 1) * blockFrames);
        decodeBlock(data.subarray(at, at + channelBytes), output);
      }
      const scaled = new Float32Array(wanted);
      for (let at = 0; at < scaled.length; at++) scaled[at] /= 2 ** 15;
      return scaled;
    });
  }
  return { codec, sampleRate, frames, decode: async () => decodeRange(0, frames), decodeRange };
}

/** Four-bit codes, the low half of each byte first. */
function codeAt(block: Uint8Array, headerBytes: number, index: number): number {
  return (block[headerBytes + (index >> 1)] >> (4 * (index & 1))) & 0xf;
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
  80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
  544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
  2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487,
  12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_STEP_MOVES = [-1, -1, -1, -1, 2, 4, 6, 8];

function decodeImaBlock(block: Uint8Array, output: Int16Array): void {
  output[0] = viewOf(block).getInt16(0, true);
  let step = block[2];
  if (step >= IMA_STEPS.length) throw new Error("an ADPCM block has a step size out of range");
  for (let frame = 1; frame < output.length; frame++) {
    const code = codeAt(block, IMA_HEADER_BYTES, frame - 1);
    const magnitude = code & 7;
    const change = ((2 * magnitude + 1) * IMA_STEPS[step]) >> 3;
    output[frame] = clamp(output[frame - 1] + (code & 8 ? -change : change), -32768, 32767);
    step = clamp(step + IMA_STEP_MOVES[magnitude], 0, IMA_STEPS.length - 1);
  }
}

/** By magnitude: the correction at scale 1, which doubles with each scale, and the next scale. */
const PLATINUM_LEVELS = [1, 3, 5, 7, 10, 14, 20, 28];
const PLATINUM_SCALE_MOVES = [-1, 0, 0, 0, 1, 1, 2, 2];
const PLATINUM_TOP_SCALE = 11;

/** Each code corrects a straight line drawn through the two samples before it. */
function decodePlatinumBlock(block: Uint8Array, output: Int16Array): void {
  const view = viewOf(block);
  output[0] = view.getInt16(0, true);
  output[1] = view.getInt16(2, true);
  let scale = block[4];
  if (scale > PLATINUM_TOP_SCALE + 1) throw new Error("an ADPCM block has a scale out of range");
  for (let frame = 2; frame < output.length; frame++) {
    const code = codeAt(block, PLATINUM_HEADER_BYTES, frame - 2);
    const magnitude = code < 8 ? 7 - code : code - 8;
    // The scale above the top one makes no correction, and falls to the lowest.
    const idle = scale > PLATINUM_TOP_SCALE;
    const correction = idle ? 0 : (PLATINUM_LEVELS[magnitude] << scale) >> 1;
    const predicted = 2 * output[frame - 1] - output[frame - 2];
    output[frame] = clamp(predicted + (code < 8 ? -correction : correction), -32768, 32767);
    scale = idle ? 0 : clamp(scale + PLATINUM_SCALE_MOVES[magnitude], 0, PLATINUM_TOP_SCALE);
  }
}
