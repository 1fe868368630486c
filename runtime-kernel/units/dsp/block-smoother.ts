import { Smoother } from "./smoother.ts";

/**
 * A smoother that is read a block at a time. A loop with many calls is too big for the JIT to
 * inline, and every fraction passed through a real call is boxed on the heap.
 */
export class BlockSmoother extends Smoother {
  readonly #values = new Float64Array(128);
  /** The value that fills the whole array, if one does. */
  #steady = NaN;

  /** Moves on by `frames`, and gives the value at each. The array is reused. */
  block(frames: number): Float64Array {
    const values = this.#values;
    if (this.remaining > 0) {
      for (let i = 0; i < frames; i++) values[i] = this.next();
      this.#steady = NaN;
    } else if (this.#steady !== this.value) {
      this.#steady = this.value;
      for (let i = 0; i < values.length; i++) values[i] = this.value;
    }
    return values;
  }
}
