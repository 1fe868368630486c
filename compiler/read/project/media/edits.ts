// The steps of a conversion. Each changes its samples in place. `first` is the frame that they start at.
import { shaped } from "../../../../runtime-kernel/engine/math.ts";
import type { CurvePoint } from "../../../model/values.ts";
import type { Fade } from "./recipe.ts";

const DC_HERTZ = 20;

export function fadeIn(samples: Float32Array, first: number, { frames, shape }: Fade): void {
  const end = Math.min(frames - first, samples.length);
  for (let at = 0; at < end; at++) samples[at] *= shaped(shape, (first + at) / frames);
}

/** Here `first` counts from the start of the fade. */
export function fadeOut(samples: Float32Array, first: number, { frames, shape }: Fade): void {
  for (let at = Math.max(-first, 0); at < samples.length; at++)
    samples[at] *= 1 - shaped(shape, (first + at) / frames);
}

/**
 * Fades the end of a loop into what comes before its start, so that the join is seamless. What
 * follows the loop fades back in, for the last pass. `first` counts from the loop's end, and
 * `earlier` is the same stretch one loop before.
 */
export function crossfade(
  samples: Float32Array,
  earlier: Float32Array,
  first: number,
  { frames, shape }: Fade,
): void {
  for (let at = 0; at < samples.length; at++) {
    const distance = Math.abs(first + at) / frames;
    samples[at] = samples[at] * shaped(shape, distance) + earlier[at] * shaped(shape, 1 - distance);
  }
}

export type DcState = [input: number, output: number];

/** Returns the state from which the next samples go on. */
export function removeDc(
  samples: Float32Array,
  sampleRate: number,
  [input, output]: DcState = [0, 0],
): DcState {
  const pole = Math.max(0, 1 - (2 * Math.PI * DC_HERTZ) / sampleRate);
  for (let at = 0; at < samples.length; at++) {
    output = samples[at] - input + pole * output;
    input = samples[at];
    samples[at] = output;
  }
  return [input, output];
}

export function valueAt(points: CurvePoint[], x: number): number {
  const index = points.findLastIndex((point) => point.x <= x);
  const [from, to] = [points[Math.max(index, 0)], points[index + 1]];
  if (index < 0 || !to) return from.y;
  return from.y + (to.y - from.y) * shaped(from.shape, (x - from.x) / (to.x - from.x));
}

export function scale(samples: Float32Array, gainAt: (frame: number) => number): void {
  for (let at = 0; at < samples.length; at++) samples[at] *= gainAt(at);
}

/** One pole, whose cutoff is in cycles a sample. */
export function lowPass(samples: Float32Array, cutoffAt: (frame: number) => number): void {
  let output = 0;
  for (let at = 0; at < samples.length; at++) {
    output += (samples[at] - output) * (1 - Math.exp(-2 * Math.PI * cutoffAt(at)));
    samples[at] = output;
  }
}

/** Rounds and clips, as integer samples would be. */
export function quantise(samples: Float32Array, bits: number): void {
  const steps = 2 ** (bits - 1);
  for (let at = 0; at < samples.length; at++) {
    samples[at] = Math.max(-steps, Math.min(Math.round(samples[at] * steps), steps - 1)) / steps;
  }
}
