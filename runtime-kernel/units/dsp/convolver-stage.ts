import { FoldedFft } from "./folded-fft.ts";
import type { ConvolutionLoops } from "./loops/convolution.ts";
import { FETCHED_TAPS, type Taps } from "./response-taps.ts";
import type { TapLine } from "./tap-line.ts";
import { placeOf, type Workspace } from "./workspace.ts";

/** `count` partitions of `size` taps each. */
export interface Partitions {
  readonly size: number;
  readonly count: number;
}

/**
 * Convolves with partitions of one size. It starts two partitions into the response, which leaves
 * one partition's time to gather input and another to do the work, a few steps in every block.
 */
export class ConvolverStage {
  readonly #space: Workspace<ConvolutionLoops>;
  readonly #taps: Taps;
  readonly #size: number;
  readonly #count: number;
  readonly #fft: FoldedFft;
  readonly #responses: number;
  /** Spectra of recent input, as a ring. */
  readonly #history: number;
  /** Rounds take turns at two results: one is played while the other is made. */
  readonly #results: number;
  /** The places of the last two partitions of input. */
  #older = 0;
  #newer = 0;
  #filled = 0;
  #round = -1;
  #step = 0;
  #steps = 0;

  static floatsFor({ size, count }: Partitions): number {
    return FoldedFft.floatsFor(size) + 4 * size * (count + 1);
  }

  constructor(space: Workspace<ConvolutionLoops>, taps: Taps, { size, count }: Partitions) {
    this.#space = space;
    this.#taps = taps;
    this.#size = size;
    this.#count = count;
    this.#fft = new FoldedFft(space, size);
    this.#responses = space.takeUncleared(2 * size * count);
    this.#history = space.takeUncleared(2 * size * count);
    this.#results = space.takeUncleared(4 * size);
  }

  /** Adds its answer to the last block of `input`, whose ring holds four whole partitions or more. */
  add(input: TapLine, output: Float32Array, frames: number): void {
    const size = this.#size;
    for (let frame = 0; frame < frames;) {
      const count = Math.min(frames - frame, size - this.#filled);
      if (this.#round > 0) {
        // What wrapped round has spoiled the first half of a result.
        const playing = this.#resultOf(this.#round - 1) + size + this.#filled;
        this.#space.loops.add(playing, placeOf(output) + frame, count);
      }
      frame += count;
      this.#filled += count;
      while (this.#step * size < this.#steps * this.#filled) this.#work(this.#step++);
      if (this.#filled < size) continue;
      this.#older = input.placeAt(2 * size - frame);
      this.#newer = input.placeAt(size - frame);
      this.#round++;
      this.#filled = this.#step = 0;
      this.#steps = this.#preparingSteps() + 2 * this.#fft.passes + this.#partitionsInUse();
    }
  }

  #resultOf(round: number): number {
    return this.#results + 2 * this.#size * (round & 1);
  }

  #spectrumOf(round: number): number {
    return this.#history + 2 * this.#size * (round % this.#count);
  }

  /** A partition is transformed in the first round that needs it, so starting costs no spike. */
  #preparingSteps(): number {
    return this.#round < this.#count ? this.#size / FETCHED_TAPS + this.#fft.passes : 0;
  }

  #partitionsInUse(): number {
    return Math.min(this.#round + 1, this.#count);
  }

  #work(step: number): void {
    const fft = this.#fft;
    const size = this.#size;
    const round = this.#round;
    if (step < this.#preparingSteps()) return this.#prepare(step);
    step -= this.#preparingSteps();
    if (step < fft.passes) {
      return fft.forward(step, this.#older, this.#newer, this.#spectrumOf(round));
    }
    step -= fft.passes;
    if (step >= this.#partitionsInUse()) {
      return fft.inverse(step - this.#partitionsInUse(), this.#resultOf(round));
    }
    const { floats, loops } = this.#space;
    if (step === 0) floats.fill(0, fft.work, fft.work + 2 * size);
    const response = this.#responses + 2 * size * step;
    loops.multiplyAdd(response, this.#spectrumOf(round - step), fft.work, size);
  }

  #prepare(step: number): void {
    const fft = this.#fft;
    const size = this.#size;
    const round = this.#round;
    const first = step * FETCHED_TAPS;
    if (first >= size) {
      const response = this.#responses + 2 * size * round;
      return fft.forward(step - size / FETCHED_TAPS, fft.work, fft.work + size, response);
    }
    if (round === 0) fft.prepare(first, first + FETCHED_TAPS);
    this.#taps.fetch((round + 2) * size + first, size, fft.work + first);
    const padding = fft.work + size + first;
    this.#space.floats.fill(0, padding, padding + FETCHED_TAPS);
  }
}
