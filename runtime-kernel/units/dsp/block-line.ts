import { BLOCK } from "./mix.ts";

/**
 * One channel's past, taken a block at a time: faster than a `DelayLine`, but no part of a feedback
 * loop. Delays count back from a frame of the last block: 0 is that frame itself.
 */
export class BlockLine {
  /** Index it through `mask`. */
  readonly samples: Float32Array;
  readonly mask: number;
  /** Where the last block starts. */
  start = 0;
  #end = 0;

  /** `longest` is the greatest delay that will be read, in frames. */
  constructor(longest: number) {
    this.samples = new Float32Array(2 ** Math.ceil(Math.log2(longest + BLOCK + 3)));
    this.mask = this.samples.length - 1;
  }

  write(block: Float32Array, frames: number): void {
    const { samples, mask } = this;
    const start = (this.start = this.#end);
    for (let frame = 0; frame < frames; frame++) samples[(start + frame) & mask] = block[frame];
    this.#end = (start + frames) & mask;
  }

  /** Reads each frame at its own delay, of at least 1, through Lagrange's cubic. */
  read(delays: Float64Array, block: Float32Array, frames: number): void {
    const { samples, mask, start } = this;
    for (let frame = 0; frame < frames; frame++) {
      const whole = delays[frame] | 0;
      const t = delays[frame] - whole;
      const at = start + frame - whole;
      const near = samples[at & mask];
      if (!t) {
        block[frame] = near;
        continue;
      }
      const outer = samples[(at - 2) & mask] * (t + 1) - samples[(at + 1) & mask] * (t - 2);
      const inner = near * (t - 1) - samples[(at - 1) & mask] * t;
      block[frame] = outer * t * (t - 1) * (1 / 6) + inner * (t + 1) * (t - 2) * 0.5;
    }
  }
}
