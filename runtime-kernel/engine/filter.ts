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

  /** Returns the buffers that hold the result: `input` while it is off, else `output`. */
  process(
    input: Float32Array[],
    output: Float32Array[],
    channels: number,
    frames: number,
  ): Float32Array[] {
    const wasOff = !this.#value;
    if (this.#value !== this.target) this.#glide(frames);
    if (!this.#value) return input;

    const history = this.#history;
    const feed = this.#feed;
    const middle = this.#highPass ? -2 : 2;
    const feedback1 = this.#feedback1;
    const feedback2 = this.#feedback2;
    for (let channel = 0; channel < channels; channel++) {
      const from = input[channel];
      const to = output[channel];
      const at = channel * 4;
      // Coming on mid-sound, it carries on from the level that it was passing.
      if (wasOff) history.fill(from[0], at, at + 4);
      let x1 = history[at];
      let x2 = history[at + 1];
      let y1 = history[at + 2];
      let y2 = history[at + 3];
      for (let frame = 0; frame < frames; frame++) {
        const x = from[frame];
        const y = feed * (x + middle * x1 + x2) - feedback2 * y2 - feedback1 * y1;
        x2 = x1;
        x1 = x;
        y2 = y1;
        to[frame] = y1 = y;
      }
      history[at] = x1;
      history[at + 1] = x2;
      // Rounding through an offset turns a dying tail to zero before it goes denormal.
      history[at + 2] = y1 + 1e-18 - 1e-18;
      history[at + 3] = y2 + 1e-18 - 1e-18;
    }
    return output;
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
