import { Crossfade } from "./crossfade.ts";
import { DelayLine, lineFrames } from "./delay-line.ts";
import { clamp } from "./numbers.ts";

/** Nothing that circulates in a feedback loop grows past this: +40 dB. @inferred */
export const LOOP_CEILING = 100;

/** A delay of whole frames, so that repeats stay sharp. A new time fades in and bends no pitch. */
export class Echo {
  readonly #line: DelayLine;
  readonly #tap: Crossfade<number>;
  readonly #toFrames: (seconds: number) => number;

  constructor(sampleRate: number, seconds: number, shortest: number, longest: number) {
    this.#toFrames = (time) => lineFrames(clamp(time, shortest, longest), sampleRate);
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

/** The trips round a loop in which it falls by 60 dB, where Wwise ends a tail; at least one. */
export function loopTrips(feedback: number): number {
  return feedback >= 1 ? Infinity : Math.max(1, -3 / Math.log10(feedback));
}
