import { kernelFor, phaseOf, strideOf, type Connection } from "../../engine/index.ts";
import { BATCH_ROW_BYTES, BATCH_ROWS, LANE_FRAME_BYTES, LANES } from "./layout.ts";
import { PHASE, SAMPLES, STRIDE } from "./layout.ts";
import { Strip } from "./strip.ts";
import type { VoiceLoops, Workspace } from "./workspace.ts";

/** With these the resampler passes a row as it is, if it starts this many bytes before it. */
const SAME_STRIDE = strideOf(1);
const SAME_PHASE = phaseOf(0, kernelFor(SAME_STRIDE));
const KERNEL_LEAD = (kernelFor(SAME_STRIDE).taps / 2 - 1) * 4;

/** Strips with the same filters, bus and frames, which wait to be mixed together. */
export class Batch {
  #count = 0;
  #offset = 0;
  #frames = 0;
  readonly #integers: Int32Array;
  readonly #address: number;
  readonly #sum: number;
  readonly #mix: VoiceLoops["mixUnfiltered"];
  #hasLent = false;
  /** By lane, to lend to a connection that has none of its own. */
  readonly #spareStrips: Strip[] = [];
  readonly #space: Workspace;

  /** `sum` is the address of what `mix` adds to. */
  constructor(space: Workspace, address: number, sum: number, mix: VoiceLoops["mixUnfiltered"]) {
    this.#space = space;
    this.#integers = space.integers;
    this.#address = address;
    this.#sum = sum;
    this.#mix = mix;
  }

  /** Call it before each strip is added, with the frames of its slice. */
  open(offset: number, frames: number): void {
    if (offset === this.#offset && frames === this.#frames) return;
    this.run();
    this.#offset = offset;
    this.#frames = frames;
  }

  /** The strip, and the samples that it reads, must be left alone until the batch has run. */
  addMedia(strip: number, samples: number, phase: number, stride: number): void {
    const integers = this.#integers;
    integers[(strip + SAMPLES) >> 2] = samples;
    integers[(strip + PHASE) >> 2] = phase;
    integers[(strip + STRIDE) >> 2] = stride;
    integers[(this.#address >> 2) + this.#count] = strip;
    if (++this.#count === LANES) this.run();
  }

  /** As `addMedia`, for samples that need no resampling. It takes a copy of them. */
  addRow(strip: number, row: number): void {
    const { routines, numbers } = this.#space;
    const own = this.#address + BATCH_ROWS + this.#count * BATCH_ROW_BYTES;
    routines.copyRow(row, own);
    // The kernel reads on past the slice, where anything may have been left.
    const end = (own >> 2) + this.#frames;
    for (let at = end; at < end + 4; at++) numbers[at] = 0;
    this.addMedia(strip, own - KERNEL_LEAD, SAME_PHASE, SAME_STRIDE);
  }

  /** As `addRow`, on a strip that is lent until the batch has run. */
  addOnce(connection: Connection, channel: number, row: number): void {
    const space = this.#space;
    const strip = (this.#spareStrips[this.#count] ??= new Strip(space, space.takeSpareStrip()));
    strip.lendTo(connection, channel);
    this.#hasLent = true;
    this.addRow(strip.address, row);
  }

  run(): void {
    if (!this.#count) return;
    this.#mix(this.#address, this.#sum + this.#offset * LANE_FRAME_BYTES, this.#frames);
    this.#count = 0;
    for (let lane = 0; this.#hasLent && lane < LANES; lane++) this.#spareStrips[lane]?.save();
    this.#hasLent = false;
  }
}
