import { flush } from "../dsp/numbers.ts";
import { warped } from "./stage.ts";

const DAMPING = Math.SQRT2;

/**
 * One channel of a fourth-order Linkwitz–Riley crossover. Its two parts add up to an all-pass, so
 * the bands below it go through `align` to stay in phase with them.
 */
export class Crossover {
  readonly #g: number;
  readonly #scale: number;
  /** The band-pass and low-pass states of three state-variable filters: two split, one aligns. */
  readonly #states = new Float64Array(6);

  constructor(hertz: number, sampleRate: number) {
    this.#g = warped(hertz, sampleRate);
    this.#scale = 1 / (1 + this.#g * (this.#g + DAMPING));
  }

  /** Moves the lows of `samples` into `lows`. */
  split(samples: Float32Array, lows: Float32Array, frames: number): void {
    const g = this.#g;
    const scale = this.#scale;
    const states = this.#states;
    let firstBand = states[0];
    let firstLow = states[1];
    let secondBand = states[2];
    let secondLow = states[3];
    for (let i = 0; i < frames; i++) {
      const band = scale * (firstBand + g * (samples[i] - firstLow));
      const once = firstLow + g * band;
      firstBand = 2 * band - firstBand;
      firstLow = 2 * once - firstLow;
      const bandAgain = scale * (secondBand + g * (once - secondLow));
      const twice = secondLow + g * bandAgain;
      secondBand = 2 * bandAgain - secondBand;
      secondLow = 2 * twice - secondLow;
      lows[i] = twice;
      samples[i] -= 2 * DAMPING * band + twice;
    }
    states[0] = flush(firstBand);
    states[1] = flush(firstLow);
    states[2] = flush(secondBand);
    states[3] = flush(secondLow);
  }

  align(samples: Float32Array, frames: number): void {
    const g = this.#g;
    const scale = this.#scale;
    const states = this.#states;
    let bandState = states[4];
    let lowState = states[5];
    for (let i = 0; i < frames; i++) {
      const band = scale * (bandState + g * (samples[i] - lowState));
      bandState = 2 * band - bandState;
      lowState += 2 * g * band;
      samples[i] -= 2 * DAMPING * band;
    }
    states[4] = flush(bandState);
    states[5] = flush(lowState);
  }
}
