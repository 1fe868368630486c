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
}
