import { clamp } from "./math.ts";

/** Wwise does not publish its filters' Q; this is Butterworth's. */
const FILTER_Q = Math.SQRT1_2;
/** The time in which a filter can cross its whole range, so that a jump does not click. */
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
  #feed = 0;
  #feedback1 = 0;
  #feedback2 = 0;
  /** For each channel, the last two inputs and then the last two outputs. */
  readonly #history = new Float64Array(8);
  readonly #highPass: boolean;
  readonly #sampleRate: number;

  constructor(sampleRate: number, highPass: boolean) {
    this.#sampleRate = sampleRate;
    this.#highPass = highPass;
  }

  /** Call it before each slice of `input`. It returns whether the filter is on. */
  prepare(input: Float32Array[], channels: number, frames: number): boolean {
    const last = this.#value;
    if (last !== this.target) this.#glide(frames);
    // Coming on mid-sound, it carries on from the level that it was passing.
    if (!last && this.#value) {
      for (let channel = 0; channel < channels; channel++) {
        this.#history.fill(input[channel][0], channel * 4, channel * 4 + 4);
      }
    }
    return this.#value > 0;
  }

  /**
   * Filters the frames from `start` to `end` and adds them to `output`, `offset` frames later. In
   * one loop, the mixing fills the time in which each sample waits for the last one's feedback.
   * `gains` has a gain and its step a frame for each way from a channel to a side.
   */
  mix(
    input: Float32Array[],
    channels: number,
    output: Float32Array[],
    gains: Float64Array,
    start: number,
    end: number,
    offset: number,
  ): void {
    const left = output[0];
    const right = output[1];
    const history = this.#history;
    const feed = this.#feed;
    const middle = this.#highPass ? -2 : 2;
    const feedback1 = this.#feedback1;
    const feedback2 = this.#feedback2;
    for (let channel = 0; channel < channels; channel++) {
      const from = input[channel];
      const at = channel * 4;
      let x1 = history[at];
      let x2 = history[at + 1];
      let y1 = history[at + 2];
      let y2 = history[at + 3];
      let leftGain = gains[at];
      const leftStep = gains[at + 1];
      let rightGain = gains[at + 2];
      const rightStep = gains[at + 3];
      for (let frame = start; frame < end; frame++) {
        const x = from[frame];
        const y = feed * (x + middle * x1 + x2) - feedback2 * y2 - feedback1 * y1;
        x2 = x1;
        x1 = x;
        y2 = y1;
        y1 = y;
        left[offset + frame] += y * (leftGain += leftStep);
        right[offset + frame] += y * (rightGain += rightStep);
      }
      history[at] = x1;
      history[at + 1] = x2;
      // Rounding through an offset turns a dying tail to zero before it goes denormal.
      history[at + 2] = y1 + 1e-18 - 1e-18;
      history[at + 3] = y2 + 1e-18 - 1e-18;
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
    this.#feed = (this.#highPass ? 1 + cosine : 1 - cosine) / 2 / (1 + damping);
    this.#feedback1 = (-2 * cosine) / (1 + damping);
    this.#feedback2 = (1 - damping) / (1 + damping);
  }
}
