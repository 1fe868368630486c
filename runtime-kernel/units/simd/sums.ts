import { BLOCK_FRAMES, type Destination } from "../../engine/index.ts";
import { Batch } from "./batch.ts";
import { BATCH_BYTES, BATCHES, FILTER_CHOICES, MOST_SUMS, ROW_BYTES } from "./layout.ts";
import { SUM_BYTES, SUM_ROWS, SUMS } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

/** What voices have added to one stereo destination during a slice. */
export class Sum {
  /** None while it is free. */
  destination?: Destination = undefined;
  /** The frames that have been added to. */
  #start = BLOCK_FRAMES;
  #end = 0;
  #hasLanes = false;
  /** By `filtersOf`. */
  readonly #batches: Batch[];
  readonly #address: number;
  readonly #space: Workspace;

  constructor(space: Workspace, index: number) {
    const { mixUnfiltered, mixLowPassed, mixHighPassed, mixBandPassed } = space.routines;
    this.#space = space;
    this.#address = SUMS + index * SUM_BYTES;
    this.#batches = [mixUnfiltered, mixLowPassed, mixHighPassed, mixBandPassed].map((mix, at) => {
      const address = BATCHES + (index * FILTER_CHOICES + at) * BATCH_BYTES;
      return new Batch(space, address, this.#address, mix);
    });
  }

  /** The batch that takes a slice through some filters. */
  batchFor(filters: number, offset: number, frames: number): Batch {
    const batch = this.#batches[filters];
    batch.open(offset, frames);
    this.#hasLanes = true;
    this.#cover(offset, frames);
    return batch;
  }

  /** Adds a row at once, through a strip that has no filters. */
  addRow(strip: number, row: number, offset: number, frames: number): void {
    this.#space.routines.addRow(row, strip, this.#address + SUM_ROWS + offset * 4, frames);
    this.#cover(offset, frames);
  }

  #cover(offset: number, frames: number): void {
    if (offset < this.#start) this.#start = offset;
    if (offset + frames > this.#end) this.#end = offset + frames;
  }

  runBatches(): void {
    for (let at = 0; this.#hasLanes && at < FILTER_CHOICES; at++) this.#batches[at].run();
  }

  /** Adds itself to its destination, and is then empty and free. */
  deliver(): void {
    const { numbers, routines } = this.#space;
    const end = this.#end;
    this.runBatches();
    if (this.#hasLanes) routines.foldLanes(this.#address, this.#start, end);
    for (let side = 0; side < 2; side++) {
      const samples = this.destination!.buffers[side];
      const row = (this.#address + SUM_ROWS + side * ROW_BYTES) >> 2;
      for (let frame = this.#start; frame < end; frame++) {
        samples[frame] += numbers[row + frame];
        numbers[row + frame] = 0;
      }
    }
    this.destination!.fed = true;
    this.destination = undefined;
    this.#start = BLOCK_FRAMES;
    this.#end = 0;
    this.#hasLanes = false;
  }
}

/** The sums of a slice. */
export class Sums {
  /** The first `#count` are in use. */
  readonly #all: Sum[] = [];
  #count = 0;
  readonly #space: Workspace;

  constructor(space: Workspace) {
    this.#space = space;
  }

  of(destination: Destination): Sum {
    const all = this.#all;
    for (let at = 0; at < this.#count; at++)
      if (all[at].destination === destination) return all[at];
    if (this.#count === MOST_SUMS) this.deliver();
    const sum = (all[this.#count] ??= new Sum(this.#space, this.#count));
    sum.destination = destination;
    this.#count++;
    return sum;
  }

  /** Mixes whatever is waiting, so that its strips and samples are free. */
  runBatches(): void {
    for (let at = 0; at < this.#count; at++) this.#all[at].runBatches();
  }

  /** Brings all that has been mixed to its buses. */
  deliver(): void {
    for (let at = 0; at < this.#count; at++) this.#all[at].deliver();
    this.#count = 0;
  }
}
