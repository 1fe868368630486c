import type { ConvolutionLoops } from "./loops/convolution.ts";
import { SINC_REACH } from "./sinc.ts";
import { aligned, type Workspace } from "./workspace.ts";

/** How many taps one fetch gives. */
export const FETCHED_TAPS = 32;

/** An impulse response, fetched a little at a time. It is 0 from `length` on. */
export interface Taps {
  readonly length: number;
  /** Writes the taps from `first` on, over `divisor`, at a place in the workspace. */
  fetch(first: number, divisor: number, to: number): void;
}

/** A step above 1 widens the kernel, to cut what would alias. */
const reachAt = (step: number): number => SINC_REACH * Math.max(1, step);
/** The samples that one fetch reads, with room for the last vector. */
const windowAt = (step: number): number => aligned(FETCHED_TAPS * step + 2 * reachAt(step) + 8);

/**
 * The sum of some sides of a response at the context's rate, with the same frequency response.
 * Resampling delays them by the kernel's reach, so as to cut none of it off.
 */
export class ResponseTaps implements Taps {
  readonly length: number;
  readonly #space: Workspace<ConvolutionLoops>;
  readonly #sides: Float32Array[];
  readonly #step: number;
  readonly #numbers: number;
  readonly #window: number;

  /** `step` is the response's rate over the context's. */
  static lengthOf(frames: number, step: number): number {
    return step === 1 ? frames : Math.ceil((frames + 2 * reachAt(step)) / step);
  }

  static floatsFor(step: number): number {
    return 4 + windowAt(step);
  }

  constructor(space: Workspace<ConvolutionLoops>, sides: Float32Array[], step: number) {
    this.length = ResponseTaps.lengthOf(sides[0].length, step);
    this.#space = space;
    this.#sides = sides;
    this.#step = step;
    this.#numbers = space.take(4);
    this.#window = space.take(windowAt(step));
  }

  fetch(first: number, divisor: number, to: number): void {
    const step = this.#step;
    if (step === 1) return this.#read(first, FETCHED_TAPS, divisor, to);
    const { floats, loops } = this.#space;
    const reach = reachAt(step);
    const center = first * step - reach;
    const from = Math.floor(center - reach) | 0;
    this.#read(from, windowAt(step), divisor, this.#window);
    floats[this.#numbers] = center - from;
    floats[this.#numbers + 1] = step;
    loops.resample(this.#window, this.#numbers, to, FETCHED_TAPS);
  }

  #read(from: number, count: number, divisor: number, to: number): void {
    const { floats } = this.#space;
    floats.fill(0, to, to + count);
    for (let side = 0; side < this.#sides.length; side++) {
      const samples = this.#sides[side];
      const end = Math.min(count, samples.length - from);
      for (let i = Math.max(0, -from); i < end; i++) floats[to + i] += samples[from + i] / divisor;
    }
  }
}
