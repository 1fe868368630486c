/** Dynamics work in nepers, so that a level is one `log` and a gain one `exp`. */
export const NEPERS_PER_DECIBEL = Math.LN10 / 20;

/** Cuts smaller than this, in nepers, are no cut. */
export const NO_CUT = 1e-7;

/** The share of the way that a follower moves in a frame, to go from 10% to 90% in `seconds`. */
export function followRate(seconds: number, sampleRate: number): number {
  return seconds > 0 ? 1 - Math.exp(-Math.log(9) / (seconds * sampleRate)) : 1;
}

/** The greatest of the last `length` values, none of them negative, at a constant average cost. */
export class SlidingPeak {
  /** Before the position, this lap's values; from it on, the peaks of the last lap's remainder. */
  readonly #values: Float32Array;
  #position = 0;
  #lapPeak = 0;

  constructor(length: number) {
    this.#values = new Float32Array(length + 1);
  }

  next(value: number): number {
    const values = this.#values;
    values[this.#position++] = value;
    if (value > this.#lapPeak) this.#lapPeak = value;
    const peak = Math.max(this.#lapPeak, values[this.#position]);
    if (this.#position === values.length - 1) {
      for (let i = this.#position - 1; i > 0; i--) values[i] = Math.max(values[i], values[i + 1]);
      this.#position = this.#lapPeak = 0;
    }
    return peak;
  }
}

/** The mean of the last `length` values. */
export class SlidingMean {
  readonly #values: Float64Array;
  #position = 0;
  #sum = 0;

  constructor(length: number) {
    this.#values = new Float64Array(length);
  }

  next(value: number): number {
    const values = this.#values;
    this.#sum += value - values[this.#position];
    values[this.#position] = value;
    if (++this.#position === values.length) this.#position = 0;
    return this.#sum / values.length;
  }
}
