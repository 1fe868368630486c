import { DelayLine } from "./delay-line.ts";
import { clamp } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

/** A splice is looked for this far to either side, and judged on this much signal. */
const SEARCH_SECONDS = 0.01;
/** The search first looks at this many points a second, then at every frame near the best. */
const COARSE_RATE = 12000;

/**
 * Shifts pitch by reading a delay line at another speed. When the tap nears the end of its window
 * it fades to a new one, placed where the two waveforms match: a blind splice would jump in phase
 * each time, and so move a steady tone off its pitch.
 */
export class MovingTaps {
  readonly #lines: DelayLine[];
  readonly #pitch: Smoother;
  readonly #search: number;
  readonly #stride: number;
  #wantedWindow = 0;
  #window = 0;
  #delay = 0;
  #oldDelay = 0;
  /** What is left of the fade, from 1 down to 0. */
  #fade = 0;

  /** Windows are in frames. */
  constructor(sampleRate: number, channels: number, longestWindow: number) {
    this.#search = Math.round(sampleRate * SEARCH_SECONDS);
    this.#stride = Math.ceil(sampleRate / COARSE_RATE);
    const longest = longestWindow * 1.25 + 2 * this.#search;
    this.#lines = Array.from({ length: channels }, () => new DelayLine(longest));
    this.#pitch = new Smoother(sampleRate);
  }

  /** `pitch` is a ratio. `window` is even, and the mean latency is half of it. */
  set(pitch: number, window: number): void {
    this.#pitch.set(pitch);
    this.#wantedWindow = window;
    if (this.#window > 0) return;
    this.#window = window;
    this.#delay = window / 2 + 1;
  }

  process(channels: Float32Array[], frames: number): void {
    const lines = this.#lines;
    for (let frame = 0; frame < frames; frame++) {
      const drift = 1 - this.#pitch.next();
      if (this.#fade <= 0 && this.#needsSplice(drift)) this.#splice(drift);
      this.#delay = Math.max(2, this.#delay + drift);
      let share = 0;
      if (this.#fade > 0) {
        this.#oldDelay = Math.max(2, this.#oldDelay + drift);
        share = this.#fade * this.#fade * (3 - 2 * this.#fade);
        // The old tap must be gone before it has crossed a fifth of the window.
        this.#fade -= Math.max(1, 5 * Math.abs(drift)) / this.#window;
      }
      for (let channel = 0; channel < lines.length; channel++) {
        const line = lines[channel];
        line.write(channels[channel][frame]);
        let sample = line.readCubic(this.#delay);
        if (share > 0) sample += (line.readCubic(this.#oldDelay) - sample) * share;
        channels[channel][frame] = sample;
      }
    }
  }

  tail(): number {
    const window = Math.max(this.#window, this.#wantedWindow);
    return Math.ceil(Math.max(window, this.#delay, this.#fade > 0 ? this.#oldDelay : 0) * 1.25) + 4;
  }

  #needsSplice(drift: number): boolean {
    const pastMiddle = (this.#delay - this.#window / 2) * Math.sign(drift);
    return pastMiddle > this.#window / 4 || this.#window !== this.#wantedWindow;
  }

  #splice(drift: number): void {
    const window = (this.#window = this.#wantedWindow);
    const reach = Math.min(this.#search, window >> 2);
    const middle = Math.round(window / 2 - (Math.sign(drift) * window) / 4) + 1;
    const coarse = this.#bestDelay(middle, reach, this.#stride);
    const best = this.#bestDelay(coarse, this.#stride, 1);
    // The mismatch is a parabola near its least, which gives the fraction of a frame.
    const before = this.#mismatch(best - 1);
    const after = this.#mismatch(best + 1);
    const bend = before + after - 2 * this.#mismatch(best);
    const fraction = bend > 0 ? clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
    this.#oldDelay = this.#delay;
    this.#delay = best + fraction + (this.#delay % 1);
    this.#fade = 1;
  }

  #bestDelay(middle: number, reach: number, step: number): number {
    let best = middle;
    let least = this.#mismatch(middle);
    for (let delay = Math.max(2, middle - reach); delay <= middle + reach; delay += step) {
      const mismatch = this.#mismatch(delay, least);
      if (mismatch >= least) continue;
      least = mismatch;
      best = delay;
    }
    return best;
  }

  /** How unlike the signal behind the present tap is that behind `delay`, counted up to `enough`. */
  #mismatch(delay: number, enough: number = Infinity): number {
    const present = this.#delay | 0;
    let sum = 0;
    for (const line of this.#lines) {
      for (let back = 0; back < this.#search && sum < enough; back += this.#stride) {
        const difference = line.read(present + back) - line.read(delay + back);
        sum += difference * difference;
      }
    }
    return sum;
  }
}
