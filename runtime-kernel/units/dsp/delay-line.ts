import { flush, FLUSH_BELOW } from "./numbers.ts";

/** The whole frames in a time. Rounding to 32 bits first keeps 0.35 s at 48 kHz from losing one. */
export function wholeFrames(seconds: number, sampleRate: number): number {
  return Math.floor(Math.fround(seconds * sampleRate));
}

/** The length that Wwise gives a delay line: the next multiple of 4 frames. */
export function lineFrames(seconds: number, sampleRate: number): number {
  return 4 * Math.ceil(wholeFrames(seconds, sampleRate) / 4);
}

/** One channel's past. Delays count back from the next write: 1 is the last sample written. */
export class DelayLine {
  readonly #samples: Float32Array;
  readonly #mask: number;
  #position = 0;

  /** `longest` is the greatest delay that will be read, in frames. */
  constructor(longest: number) {
    this.#samples = new Float32Array(2 ** Math.ceil(Math.log2(longest + 3)));
    this.#mask = this.#samples.length - 1;
  }

  write(sample: number): void {
    this.#samples[this.#position] = flush(sample);
    this.#position = (this.#position + 1) & this.#mask;
  }

  /** It makes no call for a sample, which V8 would allocate for if it did not inline it. */
  writeBlock(block: Float32Array, frames: number): void {
    const start = this.#position;
    for (let i = 0; i < frames; i++) {
      this.#samples[(start + i) & this.#mask] = Math.abs(block[i]) < FLUSH_BELOW ? 0 : block[i];
    }
    this.#position = (start + frames) & this.#mask;
  }

  /** `delay` is whole, and at least 1. */
  read(delay: number): number {
    return this.#samples[(this.#position - delay) & this.#mask];
  }

  /** What `read(delay)` would give before each of the next writes; `delay` is at least `frames`. */
  readBlock(delay: number, block: Float32Array, frames: number): void {
    const start = this.#position - delay;
    for (let i = 0; i < frames; i++) block[i] = this.#samples[(start + i) & this.#mask];
  }

  /** Reads on the straight line between two samples; `delay` is at least 1. */
  readBetween(delay: number): number {
    const whole = delay | 0;
    const near = this.read(whole);
    return near + (delay - whole) * (this.read(whole + 1) - near);
  }
}
