import { isObject, type Rule } from "../checks.ts";
import { safeSample } from "../numbers.ts";

export interface Samples {
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}

const HALF = 0.7071067811865476;

/** By the number of channels, each one's share of left and right: Web Audio's own downmix. */
// prettier-ignore
const DOWNMIXES: Record<number, number[][] | undefined> = {
  1: [[1]],
  2: [[1, 0], [0, 1]],
  4: [[0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5]],
  6: [[1, 0, HALF, 0, HALF, 0], [0, 1, HALF, 0, 0, HALF]],
};

const isChannel = (value: unknown): boolean => ArrayBuffer.isView(value) || Array.isArray(value);

export const DECODED: Rule = {
  expects: "an AudioBuffer or { sampleRate, channels }",
  isType: (value) =>
    isObject(value) &&
    typeof value.sampleRate === "number" &&
    (Array.isArray(value.channels) ? value.channels.every(isChannel) : "getChannelData" in value),
};

/** A mono or stereo copy, since it is transferred, with no sample that could harm the mix. */
export function playable(decoded: Samples | AudioBuffer): Samples {
  const { sampleRate } = decoded;
  const channels =
    "channels" in decoded
      ? decoded.channels
      : Array.from({ length: decoded.numberOfChannels }, (_, at) => decoded.getChannelData(at));
  const downmix = DOWNMIXES[channels.length];
  if (!downmix) throw new RangeError(`it has ${channels.length} channels, not 1, 2, 4 or 6`);
  const frames = channels[0].length;
  if (!frames || channels.some(({ length }) => length !== frames)) {
    throw new RangeError("its channels are empty, or differ in length");
  }
  if (!(sampleRate >= 1 && sampleRate <= 768_000)) {
    throw new RangeError(`its sample rate is ${sampleRate}`);
  }
  const mixed = (shares: number[]): Float32Array => {
    const sum = new Float32Array(frames);
    for (const [index, samples] of channels.entries()) {
      const share = shares[index];
      for (let at = 0; share && at < frames; at++) sum[at] += share * safeSample(samples[at]);
    }
    return sum;
  };
  return { sampleRate, channels: downmix.map(mixed) };
}
