import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import type { ConvertedChunk, MediaShape, OpusOptions } from "../../model/media.ts";
import { encodeOpus } from "./opus-encoder.ts";
import { peakIfFit } from "./opus-fit.ts";
import type { Seam } from "./opus-input.ts";
import { soundsAt, stepsAt } from "./opus-seams.ts";
import type { SampleWindows } from "./sample-windows.ts";

/** For mono and for stereo. */
const DEFAULT_BITRATES = [64_000, 96_000];
/** Whole passes, each of which mends what the last left at the seams. */
const MOST_PASSES = 6;
/** For longer media, a second pass costs more than the bytes that a first with no boost may save. */
const SHORT_FRAMES = 5 * OPUS_RATE;

/** Bits for every 48,000 frames. By default, faster media gets no fewer a frame than that. */
function bitrateOf({ sampleRate, channelCount }: SampleWindows, { bitrate }: OpusOptions): number {
  const slowness = OPUS_RATE / sampleRate;
  return bitrate ? bitrate * slowness : DEFAULT_BITRATES[channelCount - 1] * Math.max(slowness, 1);
}

/** Both ends always count: a container or the game may join them to anything. */
function seamFrames(
  { sampleRate, frames: length }: SampleWindows,
  loop: MediaShape["loop"],
  { cuts = [] }: OpusOptions,
): number[] {
  const inner = cuts.map((seconds) => Math.round(seconds * sampleRate));
  const frames = new Set([0, length, ...inner, ...(loop ? [loop.start, loop.end] : [])]);
  return [...frames].filter((frame) => frame >= 0 && frame <= length).sort((a, b) => a - b);
}

/** The ranges as Opus. Undefined where it would harm the sound, or leave a seam that is not clean. */
export async function cleanOpus(
  samples: SampleWindows,
  loop: MediaShape["loop"],
  ranges: [start: number, end: number][],
  options: OpusOptions,
): Promise<ConvertedChunk[] | undefined> {
  const peak = peakIfFit(samples);
  if (peak === undefined) return undefined;
  const plan = { bitrate: bitrateOf(samples, options), starts: ranges.map(([start]) => start) };
  const seams = seamFrames(samples, loop, options).map((frame): Seam => {
    return {
      frame,
      boosted: samples.frames > SHORT_FRAMES && soundsAt(samples, frame, peak),
      nudges: [0, 0],
    };
  });
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const stream = await encodeOpus(samples, { ...plan, seams });
    let allClean = true;
    for (const seam of seams) {
      const steps = await stepsAt(stream, samples, seam.frame, peak);
      if (!steps) continue;
      if (seam.boosted) seam.nudges = steps.map((step, channel) => seam.nudges[channel] - step);
      seam.boosted = true;
      allClean = false;
    }
    if (allClean) return ranges.map(([start, end]) => stream.cut(start, end, OPUS_RATE));
  }
  return undefined;
}
