import { DelayLine } from "./delay-line.ts";
import { Smoother } from "./smoother.ts";

/** Short enough to ring for less than the shortest decay time. */
const DELAY_SECONDS = [0.0013, 0.0023, 0.0037, 0.0053];
const FULL_DIFFUSION_GAIN = 0.62;

/** All-pass filters in series: they multiply echoes, and leave the spectrum flat. */
export class Diffuser {
  readonly #delays: number[];
  readonly #lines: DelayLine[];
  readonly #gain: Smoother;

  constructor(sampleRate: number) {
    this.#delays = DELAY_SECONDS.map((seconds) => Math.round(seconds * sampleRate));
    this.#lines = this.#delays.map((delay) => new DelayLine(delay));
    this.#gain = new Smoother(sampleRate);
  }

  /** `amount` is from 0 to 1. */
  set(amount: number): void {
    this.#gain.set(amount * FULL_DIFFUSION_GAIN);
  }

  process(samples: Float32Array, frames: number): void {
    const lines = this.#lines;
    for (let frame = 0; frame < frames; frame++) {
      const gain = this.#gain.next();
      let sample = samples[frame];
      for (let stage = 0; stage < lines.length; stage++) {
        const delayed = lines[stage].read(this.#delays[stage]);
        const fed = sample + delayed * gain;
        lines[stage].write(fed);
        sample = delayed - fed * gain;
      }
      samples[frame] = sample;
    }
  }
}
