import { clamp } from "./math.ts";

/** Wwise does not publish its filters' Q; this is Butterworth's. @inferred */
const FILTER_Q = Math.SQRT1_2;
/**
 * The time in which a filter can cross its whole range, so that a jump does not click.
 * @inferred
 */
const FILTER_GLIDE_SECONDS = 0.02;

/** A fit to Wwise's published table of low-pass values and cutoffs. */
function cutoffHertz(value: number): number {
  return value > 30 ? 7000 * 0.0024 ** ((value - 30) / 70) : 20000 - (1300 * value) / 3;
}

/**
 * Wwise's low-pass or high-pass filter, set from 0 (none) to 100. It is a state-variable filter,
 * whose two integrators keep a low cutoff exact in 32 bits too.
 */
export class Filter {
  /** Where `value` is gliding to. */
  target = 0;
  /** Negative until it is first used. */
  value = -1;
  /** Each integrator's gain: the tangent of half the cutoff's angle. */
  slope = 0;
  readonly damping = 1 / FILTER_Q;
  /** For each channel, what the band-pass and the low-pass integrator hold. */
  readonly states: number[] = [];
  readonly #highPass: boolean;
  readonly #sampleRate: number;

  constructor(sampleRate: number, highPass: boolean) {
    this.#sampleRate = sampleRate;
    this.#highPass = highPass;
  }

  /** Call it before each slice of `input`. It returns whether the filter is on. */
  prepare(input: Float32Array[], channels: number, frames: number): boolean {
    const last = this.value;
    const { states } = this;
    if (last !== this.target) this.glide(frames);
    if (!this.value) return false;
    // Coming on mid-sound, it carries on from the level that it was passing.
    for (let at = last ? states.length : 0; at < 2 * channels; at += 2) {
      states[at] = 0;
      states[at + 1] = last || this.#highPass ? 0 : input[at / 2][0];
    }
    return true;
  }

  /** Returns `output`, with the filtered slice in it, or `input` if the filter is off. */
  filtered(
    input: Float32Array[],
    channels: number,
    frames: number,
    output: Float32Array[],
  ): Float32Array[] {
    if (!this.prepare(input, channels, frames)) return input;
    const { slope, states } = this;
    const feedback = slope + this.damping;
    const scale = 1 / (1 + slope * feedback);
    // The weights in each integrator's change, laid out so that neither waits for the other.
    const bandFromGap = 2 * slope * scale;
    const bandKept = 2 * scale - 1;
    const lowFromGap = slope * bandFromGap;
    const highPass = this.#highPass;
    for (let channel = 0; channel < channels; channel++) {
      const from = input[channel];
      const to = output[channel];
      let band = states[2 * channel];
      let low = states[2 * channel + 1];
      for (let frame = 0; frame < frames; frame++) {
        const gap = from[frame] - low;
        const next = low + bandFromGap * band + lowFromGap * gap;
        to[frame] = highPass ? (gap - feedback * band) * scale : (low + next) / 2;
        band = bandKept * band + bandFromGap * gap;
        low = next;
      }
      // Rounding through an offset turns a dying tail to zero before it goes denormal.
      states[2 * channel] = band + 1e-18 - 1e-18;
      states[2 * channel + 1] = low + 1e-18 - 1e-18;
    }
    return output;
  }

  /** Moves towards its target for a slice. */
  glide(frames: number): void {
    const reach = (100 * frames) / (FILTER_GLIDE_SECONDS * this.#sampleRate);
    const last = this.value;
    const value = last < 0 ? this.target : clamp(this.target, last - reach, last + reach);
    this.value = value;
    const hertz = cutoffHertz(this.#highPass ? 100 - value : value);
    this.slope = Math.tan(Math.PI * Math.min(hertz / this.#sampleRate, 0.49));
  }
}
