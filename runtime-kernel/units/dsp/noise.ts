const PINK = 1;
const RED = 2;

/** Pink noise is a sum of low-passed copies of white, two octaves apart from here up. */
const LOWEST_CORNER_HZ = 10;
/** Brings the sum to about the same peak level as white noise. */
const PINK_GAIN = 0.12;
const RED_CORNER_HZ = 20;
const RED_LEVEL = 0.4;

/** White (0), pink (1), red (2) or purple (3) noise, peaking near full scale. */
export class Noise {
  #seed: number;
  #previous = 0;
  #from = 0;
  #to = 0;
  #between = 1;
  #red = 0;
  readonly #redPole: number;
  readonly #poles: Float64Array;
  readonly #gains: Float64Array;
  readonly #bands: Float64Array;

  /** `random` is in [0, 1). Drawing only once keeps other random choices apart from this length. */
  constructor(sampleRate: number, random: number) {
    this.#seed = (random * 2 ** 32) | 1;
    this.#redPole = Math.exp((-2 * Math.PI * RED_CORNER_HZ) / sampleRate);
    const count = Math.ceil(Math.log2(sampleRate / LOWEST_CORNER_HZ) / 2);
    this.#bands = new Float64Array(count);
    this.#poles = this.#bands.map((_, band) =>
      Math.exp((-2 * Math.PI * LOWEST_CORNER_HZ * 4 ** band) / sampleRate),
    );
    this.#gains = this.#poles.map((pole) => PINK_GAIN * Math.sqrt(1 - pole * pole));
  }

  /** A `speed` under 1 lowers its pitch, as it would a recording's. */
  next(color: number, speed: number): number {
    this.#between += Math.min(speed, 1);
    if (this.#between > 1) {
      this.#between--;
      this.#from = this.#to;
      this.#to = this.#draw(color);
    }
    return this.#from + (this.#to - this.#from) * this.#between;
  }

  #draw(color: number): number {
    let seed = this.#seed;
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    this.#seed = seed;
    const white = seed / 2 ** 31;
    if (color === 0) return white;
    if (color === PINK) return this.#pink(white);
    if (color === RED) {
      const pole = this.#redPole;
      return (this.#red = this.#red * pole + white * RED_LEVEL * Math.sqrt(1 - pole * pole));
    }
    const change = white - this.#previous;
    this.#previous = white;
    return change / 2;
  }

  #pink(white: number): number {
    const bands = this.#bands;
    let sum = 0;
    for (let band = 0; band < bands.length; band++) {
      sum += bands[band] = bands[band] * this.#poles[band] + white * this.#gains[band];
    }
    return sum;
  }
}
