import type { Connection } from "./connection.ts";
import { HAS_FILTERS } from "./features.ts";
import { FRACTION_BITS, type Kernel } from "./kernels.ts";
import { blockBuffers, MAX_CHANNELS } from "./math.ts";
import type { Voice } from "./voice.ts";

/** What loops keep for a voice. */
export interface VoiceTrack {
  /** Plays a whole block as it played the last, if it can. Nothing has changed the voice's levels. */
  playOn(): boolean;
}

/**
 * The loops in which most time goes. An engine has its own set, so that a unit can replace them.
 * They take only whole numbers, as V8 allocates to pass a fraction.
 */
export class Loops {
  /** Where a voice's samples are worked on. */
  voiceScratch = blockBuffers(MAX_CHANNELS);
  readonly #filtered = blockBuffers(MAX_CHANNELS);

  /**
   * Makes `count` frames, each from the kernel's length of `samples`. The first reads from `base`
   * plus `phase`, and each `stride` further than the last. Both have `FRACTION_BITS`. Unless `base`
   * is 0, here and in `copy`, the samples are media and never change.
   */
  resample(
    { taps, shift, weights }: Kernel,
    samples: Float32Array,
    base: number,
    phase: number,
    stride: number,
    output: Float32Array,
    count: number,
  ): void {
    for (let frame = 0; frame < count; frame++, phase += stride) {
      base += phase >>> FRACTION_BITS;
      phase &= (1 << FRACTION_BITS) - 1;
      const row = (phase >> shift) * taps;
      let sum = 0;
      for (let tap = 0; tap < taps; tap += 4) {
        const at = (base + tap) | 0;
        const by = (row + tap) | 0;
        sum +=
          samples[at] * weights[by] +
          samples[at + 1] * weights[by + 1] +
          samples[at + 2] * weights[by + 2] +
          samples[at + 3] * weights[by + 3];
      }
      output[frame] = sum;
    }
  }

  copy(samples: Float32Array, base: number, output: Float32Array, count: number): void {
    for (let frame = 0; frame < count; frame++) output[frame] = samples[base + frame];
  }

  /** Adds `frames` of `input` to `output`, from `offset`, through a connection's filters and gains. */
  mix(
    { highPassFilter, lowPassFilter, gains, targets, remaining, destination }: Connection,
    input: Float32Array[],
    channels: number,
    frames: number,
    offset: number,
    output: Float32Array[],
  ): void {
    const outputs = destination.buffers.length;
    if (HAS_FILTERS) {
      input = highPassFilter.filtered(input, channels, frames, this.#filtered);
      input = lowPassFilter.filtered(input, channels, frames, this.#filtered);
    }
    for (let at = 0; at < channels * outputs; at++) {
      const from = input[(at / outputs) | 0];
      const to = output[at % outputs];
      let gain = gains[at];
      const step = remaining > 0 ? (targets[at] - gain) / remaining : 0;
      if (!(gain || step)) continue;
      for (let frame = 0; frame < frames; frame++) {
        if (frame < remaining) gain += step;
        to[offset + frame] += from[frame] * gain;
      }
    }
  }

  /**
   * Is offered each slice of a voice whose levels are up to date, and returns whether it has played
   * it. `isPlain` is whether the voice has no source stage and no sample stage.
   */
  playVoice?(voice: Voice, start: number, frames: number, isPlain: boolean): boolean;

  /** Loops that put off a voice's mixing finish it here. It is called at the end of each slice. */
  finishSlice?(): void;
}
