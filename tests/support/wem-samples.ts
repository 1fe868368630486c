import { expect } from "vitest";
import type { Recording, ConvertedMedia } from "../../compiler/model/media.ts";
import { readWem } from "../../compiler/read/media/index.ts";
import { decodeMedia } from "../../runtime-kernel/codecs/decode.ts";

export function audioOf(wem: Uint8Array): Recording {
  const result = readWem(wem, "clip.wem");
  if (result.kind !== "audio") throw new Error(`Not audio: ${JSON.stringify(result)}`);
  return result.audio;
}

/** What a game hears: each chunk decoded alone, and the kept frames joined. */
export async function play(media: ConvertedMedia): Promise<Float32Array[]> {
  const joined = Array.from({ length: media.channels }, () => new Float32Array(media.frames));
  let position = 0;
  for (const { bytes, skip, frames } of media.chunks) {
    const { sampleRate, channels } = await decodeMedia(bytes);
    expect(sampleRate).toBe(media.fileRate);
    expect(channels.map(({ length }) => length)).toEqual(joined.map(() => skip + frames));
    channels.forEach((samples, channel) => joined[channel].set(samples.subarray(skip), position));
    position += frames;
  }
  expect(position).toBe(media.frames);
  return joined;
}

export function largestError(actual: ArrayLike<number>[], expected: ArrayLike<number>[]): number {
  expect(actual.map(({ length }) => length)).toEqual(expected.map(({ length }) => length));
  let largest = 0;
  actual.forEach((samples, channel) => {
    for (let frame = 0; frame < samples.length; frame++) {
      largest = Math.max(largest, Math.abs(samples[frame] - expected[channel][frame]));
    }
  });
  return largest;
}
