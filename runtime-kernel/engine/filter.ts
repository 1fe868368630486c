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

/** Wwise's low-pass or high-pass filter, set from 0 (none) to 100. */
export class Filter {
  /** Where `#value` is gliding to. */
  target = 0;
  #value = -1;
  /**
   * The weight of the input, that of the last input against it, and those of the last two outputs.
   * Then, for each channel, the last two inputs and the last two outputs.
   */
  recurrence = new Float64Array(12);
  readonly #highPass: boolean;
  readonly #sampleRate: number;

  constructor(sampleRate: number, highPass: boolean) {
    this.#sampleRate = sampleRate;
    this.#highPass = highPass;
  }

  /** Call it before each slice of `input`. It returns `recurrence` if the filter is on. */
  prepare(input: Float32Array[], channels: number, frames: number): Float64Array | undefined {
    const last = this.#value;
    if (last !== this.target) this.#glide(frames);
    if (!this.#value) return undefined;
    if (this.recurrence.length < 4 + 4 * channels) {
      const { recurrence } = this;
      (this.recurrence = new Float64Array(4 + 4 * channels)).set(recurrence);
    }
    // Coming on mid-sound, it carries on from the level that it was passing.
    if (!last) {
      for (let channel = 0; channel < channels; channel++) {
        this.recurrence.fill(input[channel][0], 4 + channel * 4, 8 + channel * 4);
      }
    }
    return this.recurrence;
  }

  /** Prepares, and filters in place. The fast loops do that as they mix instead. */
  process(buffers: Float32Array[], channels: number, frames: number): void {
    const filter = this.prepare(buffers, channels, frames);
    for (let channel = 0; filter && channel < channels; channel++) {
      const samples = buffers[channel];
      const at = 4 + channel * 4;
      for (let frame = 0; frame < frames; frame++) {
        const input = filter[0] * (samples[frame] + filter[1] * filter[at] + filter[at + 1]);
        const output = input - filter[3] * filter[at + 3] - filter[2] * filter[at + 2];
        filter[at + 1] = filter[at];
        filter[at] = samples[frame];
        filter[at + 3] = filter[at + 2];
        // Rounding through an offset turns a dying tail to zero before it goes denormal.
        filter[at + 2] = output + 1e-18 - 1e-18;
        samples[frame] = output;
      }
    }
  }

  #glide(frames: number): void {
    const reach = (100 * frames) / (FILTER_GLIDE_SECONDS * this.#sampleRate);
    const last = this.#value;
    const value = last < 0 ? this.target : clamp(this.target, last - reach, last + reach);
    this.#value = value;

    const hertz = cutoffHertz(this.#highPass ? 100 - value : value);
    const angle = 2 * Math.PI * Math.min(hertz / this.#sampleRate, 0.49);
    const cosine = Math.cos(angle);
    const damping = Math.sin(angle) / (2 * FILTER_Q);
    const { recurrence } = this;
    const middle = (recurrence[1] = this.#highPass ? -2 : 2);
    recurrence[0] = (2 - middle * cosine) / 4 / (1 + damping);
    recurrence[2] = (-2 * cosine) / (1 + damping);
    recurrence[3] = (1 - damping) / (1 + damping);
  }
}
