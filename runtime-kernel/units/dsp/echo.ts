import { Crossfade } from "./crossfade.ts";
import { DelayLine } from "./delay-line.ts";
import { clamp, TAIL_FLOOR } from "./numbers.ts";

/** Nothing that circulates in a feedback loop grows past this: +40 dB. */
export const LOOP_CEILING = 100;

/** A delay of whole frames, so that repeats stay sharp. A new time fades in and bends no pitch. */
export class Echo {
  readonly #line: DelayLine;
  readonly #tap: Crossfade<number>;
  readonly #toFrames: (seconds: number) => number;

  constructor(sampleRate: number, seconds: number, shortest: number, longest: number) {
    this.#toFrames = (time) => Math.round(clamp(time, shortest, longest) * sampleRate);
    this.#line = new DelayLine(this.#toFrames(longest));
    this.#tap = new Crossfade(sampleRate, this.#toFrames(seconds));
  }

  setTime(seconds: number): void {
    this.#tap.wanted = this.#toFrames(seconds);
  }

  /** The longest delay in use, in frames. */
  length(): number {
    return Math.max(this.#tap.from, this.#tap.to, this.#tap.wanted);
  }

  /** Call once a frame. `ahead` counts the earlier frames that are still to be written. */
  read(ahead: number): number {
    const tap = this.#tap;
    const old = tap.next();
    const sample = this.#line.read(tap.to - ahead);
    return old > 0 ? sample + old * (this.#line.read(tap.from - ahead) - sample) : sample;
  }

  /** For a delay of at least `frames`, before any of them is written. */
  readBlock(samples: Float32Array, frames: number): void {
    const tap = this.#tap;
    if (tap.isStill()) this.#line.readBlock((tap.from = tap.to), samples, frames);
    else for (let i = 0; i < frames; i++) samples[i] = this.read(i);
  }

  write(sample: number): void {
    this.#line.write(clamp(sample, -LOOP_CEILING, LOOP_CEILING));
  }

  /** Limits `samples` in place. */
  writeBlock(samples: Float32Array, frames: number): void {
    for (let i = 0; i < frames; i++) {
      samples[i] = Math.min(Math.max(samples[i], -LOOP_CEILING), LOOP_CEILING);
    }
    this.#line.writeBlock(samples, frames);
  }
}

/** Trips round a loop until its sound, amplified by `gain`, has died away. */
export function loopTrips(feedback: number, gain: number): number {
  if (gain === 0) return 0;
  if (feedback >= 1) return Infinity;
  // A steady input builds up to 1 / (1 − feedback) first.
  const fall = Math.min(1, (TAIL_FLOOR * (1 - feedback)) / gain);
  return 1 + Math.ceil(Math.log(fall) / Math.log(feedback));
}
