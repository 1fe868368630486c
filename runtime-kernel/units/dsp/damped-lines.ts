import { Smoother } from "./smoother.ts";
import { aligned, type Workspace } from "./workspace.ts";

/** While a reverb's coefficients glide, they move this often. */
export const GLIDE_FRAMES = 8;

// Loops read lines in groups of four. Each field of a group has four numbers, from this place in it.
export const GAINS = 0;
export const POLES = 4;
/** What each damper gave last. */
export const DAMPED = 8;
/** Integers: with the lines' `offset`, the place in each that is read and written next. */
export const CURSORS = 12;
export const GROUP_FLOATS = 16;

interface Line {
  readonly start: number;
  readonly end: number;
  /** Add a field to this, for the place of the line's own number. */
  readonly fields: number;
  readonly gain: Smoother;
  readonly pole: Smoother;
}

/** A reverb's delay lines, each with a one-pole damper. They are run in stretches where none wraps. */
export class DampedLines {
  /** In frames. There is a multiple of 4 of them. */
  readonly lengths: readonly number[];
  /** The place of the first group. */
  readonly groups: number;
  /** Frames since the cursors were written. */
  offset = 0;
  /** The offset at which a line next reaches its end. */
  #nextWrap = 0;
  #gliding = false;
  readonly #space: Workspace<unknown>;
  readonly #lines: Line[];

  static floatsFor(lengths: readonly number[]): number {
    return lengths.reduce((sum, length) => sum + aligned(length) + GROUP_FLOATS / 4, 0);
  }

  constructor(space: Workspace<unknown>, sampleRate: number, lengths: readonly number[]) {
    this.lengths = lengths;
    this.groups = space.take((GROUP_FLOATS * lengths.length) / 4);
    this.#space = space;
    this.#lines = lengths.map((length, index) => {
      const start = space.take(length);
      const fields = this.groups + GROUP_FLOATS * (index >> 2) + (index & 3);
      space.integers[fields + CURSORS] = start;
      const [gain, pole] = [new Smoother(sampleRate), new Smoother(sampleRate)];
      return { start, end: start + length, fields, gain, pole };
    });
    this.#wrap();
  }

  /** Sets a line's damper, and the gain that it leaves to the lows. */
  setDamper(line: number, pole: number, gain: number): void {
    this.#lines[line].pole.set(pole);
    this.#lines[line].gain.set(gain * (1 - pole));
    this.#glide(0);
  }

  /** How many of `frames` a loop can take at once. */
  stretch(frames: number): number {
    return Math.min(frames, this.#nextWrap - this.offset, this.#gliding ? GLIDE_FRAMES : frames);
  }

  advance(frames: number): void {
    this.offset += frames;
    if (this.offset === this.#nextWrap) this.#wrap();
    if (this.#gliding) this.#glide(frames);
  }

  #wrap(): void {
    const { integers } = this.#space;
    let nextWrap = this.lengths[0];
    for (let index = 0; index < this.#lines.length; index++) {
      const { start, end, fields } = this.#lines[index];
      const reached = integers[fields + CURSORS] + this.offset;
      const cursor = (integers[fields + CURSORS] = reached < end ? reached : start);
      nextWrap = Math.min(nextWrap, end - cursor);
    }
    this.#nextWrap = nextWrap;
    this.offset = 0;
  }

  #glide(frames: number): void {
    const { floats } = this.#space;
    this.#gliding = false;
    for (let index = 0; index < this.#lines.length; index++) {
      const { fields, gain, pole } = this.#lines[index];
      floats[fields + GAINS] = gain.next(frames);
      floats[fields + POLES] = pole.next(frames);
      this.#gliding ||= gain.remaining > 0 || pole.remaining > 0;
    }
  }
}
