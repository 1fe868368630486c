/** Keeps the time of a source that plays for a length, a number of times. */
export class Passes {
  /** Frames into this pass. */
  position = 0;
  #left: number;

  /** 0 `loops` is endless. */
  constructor(loops: number) {
    this.#left = loops || Infinity;
  }

  /** Makes this pass the last. */
  break(): void {
    this.#left = Math.min(this.#left, 1);
  }

  /** Starts the next pass if this one has reached `length` frames. False once all have played. */
  playing(length: number): boolean {
    if (this.#left > 0 && this.position >= length) {
      this.position %= length;
      this.#left--;
    }
    return this.#left > 0 && length > 0;
  }
}
