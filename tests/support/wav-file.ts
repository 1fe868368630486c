import { readFileSync } from "node:fs";

/** Reads a 32-bit float WAV file without the product's own decoder. */
export function readFloatWav(path: string) {
  const bytes = readFileSync(path);
  const count = bytes.readUInt16LE(22);
  const data = bytes.indexOf("data") + 8;
  const frames = bytes.readUInt32LE(data - 4) / 4 / count;
  const channels = Array.from({ length: count }, (_, channel) =>
    Float32Array.from({ length: frames }, (_, frame) =>
      bytes.readFloatLE(data + 4 * (frame * count + channel)),
    ),
  );
  return { sampleRate: bytes.readUInt32LE(24), channels };
}

export const energyOf = (channels: ArrayLike<number>[]) =>
  channels
    .flatMap((samples) => Array.from(samples))
    .reduce((total, sample) => total + sample * sample, 0);

/** The largest difference between two renders; the shorter counts as silent after its end. */
export function largestDifference(a: ArrayLike<number>[], b: ArrayLike<number>[]) {
  let largest = 0;
  for (const [channel, samples] of a.entries()) {
    for (let frame = 0; frame < Math.max(samples.length, b[channel].length); frame++) {
      largest = Math.max(largest, Math.abs((samples[frame] ?? 0) - (b[channel][frame] ?? 0)));
    }
  }
  return largest;
}
