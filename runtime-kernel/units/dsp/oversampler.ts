import { BLOCK } from "./mix.ts";

export const OVERSAMPLING = 4;
/** Going up and coming down together delay a signal by this many frames. */
export const OVERSAMPLING_LATENCY = 16;

const SPAN = OVERSAMPLING * OVERSAMPLING_LATENCY;

/** A Hamming-windowed sinc of SPAN + 1 taps that cuts at the lower rate's Nyquist. */
function lowPassTaps(): Float64Array {
  const taps = Float64Array.from({ length: SPAN + 1 }, (_, tap) => {
    const angle = (Math.PI * (tap - SPAN / 2)) / OVERSAMPLING;
    const window = 0.54 - 0.46 * Math.cos((2 * Math.PI * tap) / SPAN);
    return angle === 0 ? 1 : (window * Math.sin(angle)) / angle;
  });
  // Each phase sums to one, so that a constant stays constant.
  const sums = new Float64Array(OVERSAMPLING);
  taps.forEach((value, tap) => (sums[tap % OVERSAMPLING] += value));
  return taps.map((value, tap) => value / sums[tap % OVERSAMPLING]);
}

/** Takes one channel to four times its rate and back, so that a shaper between aliases less. */
export class Oversampler {
  readonly #taps = lowPassTaps();
  /** Each holds the filter's history, then the block. */
  readonly #slow = new Float64Array(OVERSAMPLING_LATENCY + BLOCK);
  readonly #fast = new Float64Array(SPAN + OVERSAMPLING * BLOCK);
  /** The block at the higher rate, to be changed in place between `up` and `down`. */
  readonly block: Float64Array = this.#fast.subarray(SPAN);

  up(samples: Float32Array, frames: number): void {
    const taps = this.#taps;
    const slow = this.#slow;
    const block = this.block;
    for (let i = 0; i < frames; i++) {
      const newest = OVERSAMPLING_LATENCY + i;
      slow[newest] = samples[i];
      let quarter = 0;
      let half = 0;
      let threeQuarters = 0;
      for (let age = 0; age < OVERSAMPLING_LATENCY; age++) {
        const sample = slow[newest - age];
        quarter += sample * taps[4 * age + 1];
        half += sample * taps[4 * age + 2];
        threeQuarters += sample * taps[4 * age + 3];
      }
      // The sinc is zero at every other whole frame.
      block[4 * i] = slow[newest - OVERSAMPLING_LATENCY / 2];
      block[4 * i + 1] = quarter;
      block[4 * i + 2] = half;
      block[4 * i + 3] = threeQuarters;
    }
    slow.copyWithin(0, frames, frames + OVERSAMPLING_LATENCY);
  }

  down(samples: Float32Array, frames: number): void {
    const taps = this.#taps;
    const fast = this.#fast;
    for (let i = 0; i < frames; i++) {
      const first = 4 * i;
      const last = first + SPAN;
      let sum = fast[first + SPAN / 2];
      for (let tap = 1; tap < SPAN / 2; tap += 4) {
        sum +=
          taps[tap] * (fast[first + tap] + fast[last - tap]) +
          taps[tap + 1] * (fast[first + tap + 1] + fast[last - tap - 1]) +
          taps[tap + 2] * (fast[first + tap + 2] + fast[last - tap - 2]);
      }
      samples[i] = sum / OVERSAMPLING;
    }
    fast.copyWithin(0, 4 * frames, 4 * frames + SPAN);
  }
}
