import type { BlockLine } from "./block-line.ts";
import { clamp } from "./numbers.ts";

/** A splice is looked for this far to either side, and judged on this much signal. */
export const SEARCH_SECONDS = 0.01;
/** The search first looks at this many points a second, then at every frame near the best. */
const COARSE_RATE = 12000;

/** Finds the delay at which some lines' waveform is most like that at another delay. */
export class SpliceFinder {
  /** What `find` found. Results stay in fields, as V8 allocates to return a fraction. */
  delay = 0;
  readonly #lines: BlockLine[];
  readonly #search: number;
  readonly #stride: number;
  /** The frame of the block that delays count back from, and the delay to be matched. */
  #frame = 0;
  #present = 0;
  #mismatch = 0;
  #least = 0;

  constructor(sampleRate: number, lines: BlockLine[]) {
    this.#lines = lines;
    this.#search = Math.round(sampleRate * SEARCH_SECONDS);
    this.#stride = Math.ceil(sampleRate / COARSE_RATE);
  }

  /** Looks at most `reach` to either side of `middle`. All four are whole. */
  find(frame: number, present: number, middle: number, reach: number): void {
    this.#frame = frame;
    this.#present = present;
    const coarse = this.#best(middle, Math.min(this.#search, reach), this.#stride);
    const best = this.#best(coarse, this.#stride, 1);
    // The mismatch is a parabola near its least, which gives the fraction of a frame.
    const least = this.#least;
    this.#least = Infinity;
    this.#measure(best - 1);
    const before = this.#mismatch;
    this.#measure(best + 1);
    const after = this.#mismatch;
    const bend = before + after - 2 * least;
    this.delay = best + (bend > 0 ? clamp((before - after) / (2 * bend), -0.5, 0.5) : 0);
  }

  #best(middle: number, reach: number, step: number): number {
    let best = middle;
    this.#least = Infinity;
    this.#measure(middle);
    this.#least = this.#mismatch;
    for (let delay = Math.max(1, middle - reach); delay <= middle + reach; delay += step) {
      this.#measure(delay);
      if (this.#mismatch >= this.#least) continue;
      this.#least = this.#mismatch;
      best = delay;
    }
    return best;
  }

  /** How unlike the two waveforms are. It gives up at the least mismatch so far. */
  #measure(delay: number): void {
    const least = this.#least;
    const stride = this.#stride;
    const apart = this.#present - delay;
    let sum = 0;
    for (let channel = 0; channel < this.#lines.length; channel++) {
      const { samples, mask, start } = this.#lines[channel];
      const first = start + this.#frame - this.#present;
      for (let at = first, last = first - this.#search; at > last && sum < least; at -= stride) {
        const difference = samples[at & mask] - samples[(at + apart) & mask];
        sum += difference * difference;
      }
    }
    this.#mismatch = sum;
  }
}
