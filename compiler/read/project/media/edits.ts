// The steps of a conversion. Each changes its samples in place, unless it returns others.
import { shaped } from "../../../../runtime-kernel/engine/math.ts";
import type { CurvePoint } from "../../../model/values.ts";
import type { Fade, Recipe } from "./recipe.ts";

const DC_HERTZ = 20;

export function fadeIn(samples: Float32Array, { frames, shape }: Fade): void {
  for (let at = 0; at < frames; at++) samples[at] *= shaped(shape, at / frames);
}

export function fadeOut(samples: Float32Array, { frames, shape }: Fade): void {
  const start = samples.length - frames;
  for (let at = 0; at < frames; at++) samples[start + at] *= 1 - shaped(shape, at / frames);
}

/**
 * Fades the end of a loop into what comes before its start, so that the join is seamless. What
 * follows the loop fades back in, for the last pass.
 */
export function crossfade(samples: Float32Array, loop: NonNullable<Recipe["crossfade"]>): void {
  const { frames, start, end, shape } = loop;
  for (let at = -frames; at < Math.min(frames, samples.length - end); at++) {
    const distance = Math.abs(at) / frames;
    samples[end + at] =
      samples[end + at] * shaped(shape, distance) +
      samples[start + at] * shaped(shape, 1 - distance);
  }
}

export function removeDc(samples: Float32Array, sampleRate: number): void {
  const pole = Math.max(0, 1 - (2 * Math.PI * DC_HERTZ) / sampleRate);
  let [input, output] = [0, 0];
  for (let at = 0; at < samples.length; at++) {
    output = samples[at] - input + pole * output;
    input = samples[at];
    samples[at] = output;
  }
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
