import { stereoBuffers } from "./math.ts";
import type { Sampler } from "./sampler.ts";

/**
 * The loops in which most time goes. An engine has its own set, so that a unit can replace them.
 * They take fractions only inside objects and arrays, as V8 allocates to pass one on its own.
 */
export interface Loops {
  /** Where a voice's samples are worked on, and where they go to be high-passed. */
  readonly voiceScratch: Float32Array[];
  readonly filterScratch: Float32Array[];
  /** Interpolates `count` frames. The first is `sampler.startPhase` past `samples[base + 1]`. */
  interpolate(
    sampler: Sampler,
    samples: Float32Array,
    base: number,
    output: Float32Array,
    count: number,
  ): void;
  /**
   * Adds one channel of `input`, from `start` to `end`, to both sides of `output`, `offset` frames
   * later. For each channel, `gains` has the left gain, its step a frame, and then the right's.
   * `filter` is the `recurrence` of a filter to go through.
   */
  mix(
    input: Float32Array[],
    channel: number,
    output: Float32Array[],
    gains: Float64Array,
    start: number,
    end: number,
    offset: number,
    filter?: Float64Array,
  ): void;
}

export function plainLoops(): Loops {
  return { voiceScratch: stereoBuffers(), filterScratch: stereoBuffers(), ...PLAIN };
}

/** As `Loops.mix`, with no filter, into any number of `outputs`. */
export function mixMatrix(
  input: Float32Array[],
  channel: number,
  output: Float32Array[],
  outputs: number,
  gains: Float64Array,
  start: number,
  end: number,
  offset: number,
): void {
  const from = input[channel];
  for (let index = 0; index < outputs; index++) {
    const to = output[index];
    const at = (channel * outputs + index) * 2;
    const step = gains[at + 1];
    let gain = gains[at];
    if (!(gain || step)) continue;
    for (let frame = start; frame < end; frame++)
      to[offset + frame] += from[frame] * (gain += step);
  }
}

const PLAIN: Pick<Loops, "interpolate" | "mix"> = {
  interpolate({ startPhase, stride }, samples, base, output, count): void {
    // Each cubic runs from one sample to the next, and is worked out once for all its frames.
    let t = startPhase;
    let from = samples[base + 1];
    let to = samples[base + 2];
    let slope = (to - samples[base]) * 0.5;
    for (let frame = 0, at = base + 3; frame < count; t--) {
      const next = samples[at++];
      const endSlope = (next - from) * 0.5;
      const bend = to - from - slope;
      const cubic = endSlope - (to - from) - bend;
      const square = bend - cubic;
      for (; t < 1 && frame < count; t += stride) {
        output[frame++] = from + t * (slope + t * (square + t * cubic));
      }
      slope = endSlope;
      from = to;
      to = next;
    }
  },

  mix(input, channel, output, gains, start, end, offset, filter): void {
    if (!filter) return mixMatrix(input, channel, output, 2, gains, start, end, offset);

    // In one loop, the mixing fills the time in which each sample waits for the last one's feedback.
    const from = input[channel];
    const at = channel * 4;
    const left = output[0];
    const right = output[1];
    const feed = filter[0];
    const middle = filter[1];
    const feedback1 = filter[2];
    const feedback2 = filter[3];
    const state = 4 + at;
    let x1 = filter[state];
    let x2 = filter[state + 1];
    let y1 = filter[state + 2];
    let y2 = filter[state + 3];
    let leftGain = gains[at];
    const leftStep = gains[at + 1];
    let rightGain = gains[at + 2];
    const rightStep = gains[at + 3];
    for (let frame = start; frame < end; frame++) {
      const x = from[frame];
      const y = feed * (x + middle * x1 + x2) - feedback2 * y2 - feedback1 * y1;
      x2 = x1;
      x1 = x;
      y2 = y1;
      y1 = y;
      left[offset + frame] += y * (leftGain += leftStep);
      right[offset + frame] += y * (rightGain += rightStep);
    }
    filter[state] = x1;
    filter[state + 1] = x2;
    // Rounding through an offset turns a dying tail to zero before it goes denormal.
    filter[state + 2] = y1 + 1e-18 - 1e-18;
    filter[state + 3] = y2 + 1e-18 - 1e-18;
  },
};
