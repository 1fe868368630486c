import { copySamples } from "./mix.ts";
import { clamp, flush, TAIL_FLOOR } from "./numbers.ts";
import type { Scratch } from "./scratch.ts";
import { GLIDE_SECONDS } from "./smoother.ts";

/** In the order in which Stereo Delay, Harmonizer and Pitch Shifter number them. */
export const FILTER_TYPES = [
  "none",
  "lowShelf",
  "peaking",
  "highShelf",
  "lowPass",
  "highPass",
  "bandPass",
  "notch",
] as const;

/** Shelves and plain passes ignore Q. Only shelves and peaking use gain. */
export type FilterType = (typeof FILTER_TYPES)[number] | "resonantLowPass" | "resonantHighPass";

/** See `loops/biquad.ts`. */
export type BiquadSimd = Scratch<{ filter(frames: number): void }>;

/**
 * One channel of a second-order filter with the Audio EQ Cookbook's responses. It is built as a
 * trapezoidal state-variable filter, which unlike a direct form stays stable and quiet while its
 * coefficients move, so every change glides, even one of type. The first `set` is immediate.
 */
export class Biquad {
  /** Warped frequency, damping, and the shares of the input, band-pass and low-pass signals. */
  readonly #now = Float64Array.of(1, 1, 1, 0, 0);
  readonly #target = this.#now.slice();
  readonly #sampleRate: number;
  readonly #simd?: BiquadSimd;
  readonly #glideFrames: number;
  /** Frames of glide left; negative until the first `set`. */
  #remaining = -1;
  #band = 0;
  #low = 0;

  constructor(sampleRate: number, simd?: BiquadSimd, glideFrames?: number) {
    this.#glideFrames = glideFrames ?? Math.ceil(sampleRate * GLIDE_SECONDS);
    this.#simd = simd;
    this.#sampleRate = sampleRate;
  }

  /** `frequency` is in Hz and is kept to 20..20000; the caller limits `gain` (dB) and `q`. */
  set(type: FilterType, frequency: number, gain: number, q: number): void {
    const turns = Math.min(clamp(frequency, 20, 20000) / this.#sampleRate, 0.49);
    const g = Math.tan(Math.PI * turns);
    const a = 10 ** (gain / 40);
    const flat = Math.SQRT2;
    const k = type === "lowPass" || type === "highPass" ? flat : 1 / q;
    switch (type) {
      case "lowShelf":
        return this.#aim(g / Math.sqrt(a), flat, 1, flat * (a - 1), a * a - 1);
      case "highShelf":
        return this.#aim(g * Math.sqrt(a), flat, a * a, flat * (1 - a) * a, 1 - a * a);
      case "peaking":
        return this.#aim(g, k / a, 1, k * (a - 1 / a), 0);
      case "lowPass":
      case "resonantLowPass":
        return this.#aim(g, k, 0, 0, 1);
      case "highPass":
      case "resonantHighPass":
        return this.#aim(g, k, 1, -k, -1);
      case "bandPass":
        return this.#aim(g, k, 0, k, 0);
      case "notch":
        return this.#aim(g, k, 1, -k, 0);
      default:
        return this.#aim(g, this.#target[1], 1, 0, 0);
    }
  }

  process(samples: Float32Array, frames: number): void {
    let start = 0;
    for (; start < frames && this.#remaining > 0; start++) {
      this.#glide();
      this.#run(samples, start, start + 1);
    }
    if (this.#isFlat()) this.#band = this.#low = 0;
    else this.#run(samples, start || this.#runPairs(samples, frames), frames);
  }

  /** The frames that it rings for, from its slower pole. */
  tail(): number {
    if (this.#isFlat()) return 0;
    return Math.max(ringFrames(this.#now), ringFrames(this.#target));
  }

  #isFlat(): boolean {
    const now = this.#now;
    return this.#remaining <= 0 && now[2] === 1 && now[3] === 0 && now[4] === 0;
  }

  #aim(g: number, k: number, input: number, band: number, low: number): void {
    const to = this.#target;
    const same = to[0] === g && to[1] === k && to[2] === input && to[3] === band && to[4] === low;
    to[0] = g;
    to[1] = k;
    to[2] = input;
    to[3] = band;
    to[4] = low;
    if (this.#remaining < 0) {
      this.#now.set(to);
      this.#remaining = 0;
    } else if (!same) this.#remaining = this.#glideFrames;
  }

  #glide(): void {
    const now = this.#now;
    const to = this.#target;
    const kept = 1 - 1 / this.#remaining--;
    for (let i = 0; i < 5; i++) now[i] = to[i] + (now[i] - to[i]) * kept;
  }

  /** Filters what it can of a block in SIMD, and gives how many frames that was. */
  #runPairs(samples: Float32Array, frames: number): number {
    if (!this.#simd) return 0;
    const { loops, block, numbers } = this.#simd;
    const paired = frames & ~1;
    numbers[0] = this.#band;
    numbers[1] = this.#low;
    for (let i = 0; i < 5; i++) numbers[2 + i] = this.#now[i];
    copySamples(samples, block, paired);
    loops.filter(paired);
    copySamples(block, samples, paired);
    this.#band = numbers[0];
    this.#low = numbers[1];
    return paired;
  }

  #run(samples: Float32Array, start: number, end: number): void {
    const now = this.#now;
    const g = now[0];
    const scale = 1 / (1 + g * (g + now[1]));
    const inputShare = now[2];
    const bandShare = now[3];
    const lowShare = now[4];
    let bandState = this.#band;
    let lowState = this.#low;
    for (let i = start; i < end; i++) {
      const input = samples[i];
      const band = scale * (bandState + g * (input - lowState));
      const low = lowState + g * band;
      bandState = 2 * band - bandState;
      lowState = 2 * low - lowState;
      samples[i] = inputShare * input + bandShare * band + lowShare * low;
    }
    this.#band = flush(bandState);
    this.#low = flush(lowState);
  }
}

function ringFrames(coefficients: Float64Array): number {
  // A pole near Nyquist rings as long as its mirror image near zero.
  const g = Math.min(coefficients[0], 1 / coefficients[0]);
  const k = coefficients[1];
  const decayPerFrame = (2 * g * Math.min(k / 2, 1 / k)) / (1 + g * g);
  // Resonance and boost raise the level that the ringing starts from.
  const level = 4 + Math.abs(coefficients[3] / k) + Math.abs(coefficients[4] / k);
  return Math.ceil(Math.log(level / TAIL_FLOOR) / decayPerFrame);
}
