import type { TapLoops } from "./loops/taps.ts";
import { BLOCK } from "./mix.ts";
import { aligned, placeOf, type Workspace } from "./workspace.ts";

/** A delay in frames, and a gain. */
export type Tap = readonly [number, number];

/** Where a list of taps is in a workspace. */
export interface TapTable {
  readonly place: number;
  readonly count: number;
}

export function tapTable(space: Workspace<unknown>, taps: readonly Tap[]): TapTable {
  const count = aligned(taps.length);
  const place = space.take(2 * count);
  for (let index = 0; index < taps.length; index++) {
    space.integers[place + 2 * index] = taps[index][0];
    space.floats[place + 2 * index + 1] = taps[index][1];
  }
  return { place, count };
}

/**
 * One channel's past in a workspace, as a ring whose start is repeated after its end, so that any
 * block of it lies in one piece. Delays count back from the last block: 0 is that block itself.
 */
export class TapLine {
  /** The floats that it takes beyond its length. */
  static readonly MARGIN = 3 * BLOCK;
  readonly #loops: TapLoops;
  readonly #ring: number;
  readonly #length: number;
  /** Where in the ring the last block starts and ends. */
  #start = 0;
  #end = 0;

  /** `length` is a block more than the longest delay, or more. */
  constructor(space: Workspace<TapLoops>, length: number) {
    this.#loops = space.loops;
    this.#ring = space.take(length + TapLine.MARGIN) + BLOCK;
    this.#length = length;
  }

  write(block: Float32Array, frames: number): void {
    const loops = this.#loops;
    const length = this.#length;
    const from = placeOf(block);
    const start = (this.#start = this.#end);
    const to = this.#ring + start;
    loops.copy(from, to, frames);
    if (start < BLOCK) loops.copy(from, to + length, frames);
    if (start + frames > length) loops.copy(from, to - length, frames);
    this.#end = (start + frames) % length;
  }

  /** The place of the frame that came `delay` frames before the last block's first. */
  placeAt(delay: number): number {
    return this.#ring + ((this.#start - delay + this.#length) % this.#length);
  }

  /** Adds the taps' echoes of the last block to `output`, and spoils the rest of that. */
  addTaps({ place, count }: TapTable, output: Float32Array, frames: number): void {
    const ring = this.#ring;
    this.#loops.addTaps(place, count, ring, this.#length, this.#start, placeOf(output), frames);
  }
}
