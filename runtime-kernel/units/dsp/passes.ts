import type { SourcePlugin } from "../../engine/plugin.ts";

/** A source that can tell when it will end, so that a container can crossfade out of it. */
export interface TimedSource<Settings> extends SourcePlugin<Settings> {
  /** Infinity while that is unknown. */
  framesLeft(speed: number): number;
}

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

  /** Frames until the last pass of `length` frames ends, at a speed. */
  framesLeft(length: number, speed: number): number {
    return Math.max(Math.ceil((this.#left * length - this.position) / speed), 0) || 0;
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
