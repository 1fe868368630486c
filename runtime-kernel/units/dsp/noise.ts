import { BLOCK } from "./mix.ts";

/** Pink noise is a sum of low-passed copies of white, two octaves apart from here up. @inferred */
const LOWEST_CORNER_HZ = 10;
/** Brings the sum to about the same peak level as white noise. @inferred */
const PINK_GAIN = 0.08;
/** @inferred */
const RED_CORNER_HZ = 20;
/** @inferred */
const RED_LEVEL = 0.45;

/** White, pink, red or purple noise, peaking near full scale. */
export class Noise {
  readonly #seed: Int32Array;
  #previous = 0;
  #from = 0;
  #to = 0;
  #between = 1;
  readonly #samples = new Float64Array(BLOCK);
  readonly #redPole: number;
  readonly #poles: Float64Array;
  readonly #gains: Float64Array;
  readonly #bands: Float64Array;

  /** `random` is in [0, 1). Drawing only once keeps other random choices apart from this length. */
  constructor(sampleRate: number, random: number) {
    this.#seed = Int32Array.of((random * 2 ** 32) | 1);
    this.#redPole = Math.exp((-2 * Math.PI * RED_CORNER_HZ) / sampleRate);
    const count = Math.ceil(Math.log2(sampleRate / LOWEST_CORNER_HZ) / 2);
    this.#bands = new Float64Array(count);
    this.#poles = this.#bands.map((_, band) =>
      Math.exp((-2 * Math.PI * LOWEST_CORNER_HZ * 4 ** band) / sampleRate),
    );
    this.#gains = this.#poles.map((pole) => PINK_GAIN * Math.sqrt(1 - pole * pole));
  }

  /** A block in a buffer that the next call reuses. A `speed` under 1 lowers its pitch. */
  render(color: string, frames: number, speed: number): Float64Array {
    for (let frame = 0; frame < frames; frame++) {
      this.#between += Math.min(speed, 1);
      if (this.#between > 1) {
        this.#between--;
        this.#from = this.#to;
        this.#draw(color);
      }
      this.#samples[frame] = this.#from + (this.#to - this.#from) * this.#between;
    }
    return this.#samples;
  }

  #draw(color: string): void {
    let seed = this.#seed[0];
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    this.#seed[0] = seed;
    const white = seed / 2 ** 31;
    if (color === "pink") {
      const bands = this.#bands;
      this.#to = 0;
      for (let band = 0; band < bands.length; band++) {
        this.#to += bands[band] = bands[band] * this.#poles[band] + white * this.#gains[band];
      }
    } else if (color === "red") {
      const pole = this.#redPole;
      this.#to = this.#to * pole + white * RED_LEVEL * Math.sqrt(1 - pole * pole);
    } else this.#to = color === "purple" ? (white - this.#previous) / 2 : white;
    this.#previous = white;
  }
}
