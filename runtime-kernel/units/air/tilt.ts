import type { WooshSettings } from "../../link/sources/woosh.ts";
import { FLUSH_BELOW } from "../dsp/numbers.ts";

/** Every colour of noise is as strong as white here. @inferred */
const PIVOT_HZ = 440;
/** Pink and red are level below this. @inferred */
const CORNER_HZ = 20;

/** Each first-order section's pole and zero, in Hz. */
function cornersOf(colour: WooshSettings["noiseColor"], sampleRate: number): number[][] {
  if (colour === "red") return [[CORNER_HZ, Infinity]];
  if (colour === "purple") return [[Infinity, 0]];
  // Falling by 6 dB in every other octave is falling by 3 dB in each.
  const count = colour === "pink" ? Math.ceil(Math.log2(sampleRate / 2 / CORNER_HZ) / 2) : 0;
  return Array.from({ length: count }, (_, at) => [CORNER_HZ * 4 ** at, 2 * CORNER_HZ * 4 ** at]);
}

/** Gives one channel the slope of a colour of noise. */
export class Tilt {
  readonly #poles: Float64Array;
  readonly #zeros: Float64Array;
  readonly #gains: Float64Array;
  readonly #states: Float64Array;

  constructor(colour: WooshSettings["noiseColor"], sampleRate: number) {
    const corners = cornersOf(colour, sampleRate);
    const radius = (hertz: number): number => Math.exp((-2 * Math.PI * hertz) / sampleRate);
    const cosine = Math.cos((2 * Math.PI * PIVOT_HZ) / sampleRate);
    const sizeAtPivot = (root: number): number => Math.sqrt(1 + root * (root - 2 * cosine));
    this.#poles = Float64Array.from(corners, ([pole]) => radius(pole));
    this.#zeros = Float64Array.from(corners, ([, zero]) => radius(zero));
    this.#gains = this.#poles.map((pole, at) => sizeAtPivot(pole) / sizeAtPivot(this.#zeros[at]));
    this.#states = new Float64Array(corners.length);
  }

  process(samples: Float64Array, start: number, end: number): void {
    for (let section = 0; section < this.#states.length; section++) {
      const pole = this.#poles[section];
      const zero = this.#zeros[section];
      const gain = this.#gains[section];
      let state = this.#states[section];
      for (let frame = start; frame < end; frame++) {
        const input = samples[frame] * gain;
        samples[frame] = input + state;
        state = pole * samples[frame] - zero * input;
      }
      this.#states[section] = Math.abs(state) < FLUSH_BELOW ? 0 : state;
    }
  }
}
