import { FLUSH_BELOW, TAIL_FLOOR } from "./numbers.ts";

/** The first-order high-pass with which Wwise's effects remove an offset from one channel. */
export class DcBlocker {
  /** The frames for which it rings. */
  readonly tail: number;
  readonly #pole: number;
  #input = 0;
  #output = 0;

  constructor(sampleRate: number, hertz: number) {
    this.#pole = 1 - (2 * Math.PI * hertz) / sampleRate;
    this.tail = Math.ceil(Math.log(TAIL_FLOOR) / Math.log(this.#pole));
  }

  process(samples: Float32Array, frames: number): void {
    const pole = this.#pole;
    let input = this.#input;
    let output = this.#output;
    for (let i = 0; i < frames; i++) {
      output = samples[i] - input + pole * output;
      if (Math.abs(output) < FLUSH_BELOW) output = 0;
      input = samples[i];
      samples[i] = output;
    }
    this.#input = input;
    this.#output = output;
  }
}
