import { GLIDE_SECONDS } from "./smoother.ts";

/** Fades between values with nothing in between, such as two waveforms or two delay taps. */
export class Crossfade<Value> {
  from: Value;
  to: Value;
  /** Taken up as soon as the fade in progress has ended. */
  wanted: Value;
  #remaining = 0;
  readonly #length: number;

  constructor(sampleRate: number, value: Value) {
    this.from = this.to = this.wanted = value;
    this.#length = Math.ceil(sampleRate * GLIDE_SECONDS);
  }

  isStill(): boolean {
    return this.#remaining === 0 && this.wanted === this.to;
  }

  /** Moves on a frame, and gives the share of `from`: 0 when there is no fade. */
  next(): number {
    if (this.#remaining === 0) {
      this.from = this.to;
      if (this.wanted === this.to) return 0;
      this.to = this.wanted;
      this.#remaining = this.#length;
    }
    return --this.#remaining / this.#length;
  }
}
