import { BlockLine } from "./block-line.ts";
import { BlockSmoother } from "./block-smoother.ts";
import { BLOCK } from "./mix.ts";

/**
 * Shifts pitch by reading a delay line at another speed, with two taps half a window apart. Each
 * is silent where it wraps round, and loudest in the window's middle.
 */
export class MovingTaps {
  readonly #lines: BlockLine[];
  /** In frames. The mean latency is half of it. */
  readonly #window: number;
  /** The share of the window that the taps cross in a frame. */
  readonly #drift: BlockSmoother;
  /** The first tap's place in the window, from 0 to 1: now, and at each frame of the block. */
  #phase = 0;
  readonly #phases = new Float64Array(BLOCK);

  constructor(sampleRate: number, channels: number, window: number) {
    this.#lines = Array.from({ length: channels }, () => new BlockLine(window));
    this.#window = window;
    this.#drift = new BlockSmoother(sampleRate);
  }

  setPitch(cents: number): void {
    this.#drift.set((1 - 2 ** (cents / 1200)) / this.#window);
  }

  process(channels: Float32Array[], frames: number): void {
    const window = this.#window;
    const phases = this.#phases;
    const drifts = this.#drift.block(frames);
    let phase = this.#phase;
    for (let i = 0; i < frames; i++) {
      phase += drifts[i];
      phases[i] = phase -= Math.floor(phase);
    }
    this.#phase = phase;

    for (let channel = 0; channel < channels.length; channel++) {
      const block = channels[channel];
      this.#lines[channel].write(block, frames);
      const { samples, mask, start } = this.#lines[channel];
      for (let i = 0; i < frames; i++) {
        const delay = phases[i] * window;
        const whole = delay | 0;
        // The window is even, so both taps are as far between two samples.
        const between = delay - whole;
        const first = start + i - whole;
        const second = first + (phases[i] < 0.5 ? -window : window) / 2;
        const secondShare = Math.abs(2 * phases[i] - 1);
        let near = samples[first & mask];
        let far = samples[(first - 1) & mask];
        near += secondShare * (samples[second & mask] - near);
        far += secondShare * (samples[(second - 1) & mask] - far);
        block[i] = near + between * (far - near);
      }
    }
  }
}
