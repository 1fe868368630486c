import { BLOCK_FRAMES, type Destination } from "../../engine/index.ts";
import { MOST_SUMS, ROW_BYTES, SUMS } from "./layout.ts";
import type { Strip } from "./strip.ts";

/** What voices have added during a slice, for each stereo destination. */
export class Sums {
  readonly #numbers: Float32Array;
  /** The first `#count` are in use. Emptying a list would have it allocate as it fills again. */
  readonly #outputs: (Destination | undefined)[] = Array(MOST_SUMS).fill(undefined);
  #count = 0;
  /** The frames that have been added to. */
  #start = BLOCK_FRAMES;
  #end = 0;

  constructor(numbers: Float32Array) {
    this.#numbers = numbers;
  }

  get full(): boolean {
    return this.#count === MOST_SUMS;
  }

  /** Where to add the left side of some frames of a strip. */
  addressFor(strip: Strip, offset: number, frames: number): number {
    const output = strip.connection!.destination;
    let index = strip.sum;
    if (this.#outputs[index] !== output) {
      index = 0;
      while (index < this.#count && this.#outputs[index] !== output) index++;
      if (index === this.#count) this.#outputs[this.#count++] = output;
      strip.sum = index;
    }
    this.#start = Math.min(this.#start, offset);
    this.#end = Math.max(this.#end, offset + frames);
    return SUMS + index * 2 * ROW_BYTES + offset * 4;
  }

  /** Adds each sum to its buffers, and clears it. */
  deliver(): void {
    const numbers = this.#numbers;
    const end = this.#end;
    for (let index = 0; index < this.#count; index++) {
      for (let side = 0; side < 2; side++) {
        const samples = this.#outputs[index]!.buffers[side];
        const row = (SUMS + (2 * index + side) * ROW_BYTES) >> 2;
        for (let frame = this.#start; frame < end; frame++) {
          samples[frame] += numbers[row + frame];
          numbers[row + frame] = 0;
        }
      }
      this.#outputs[index]!.fed = true;
      this.#outputs[index] = undefined;
    }
    this.#start = BLOCK_FRAMES;
    this.#count = this.#end = 0;
  }
}
