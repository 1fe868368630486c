import { CURSORS, GAINS, GROUP_FLOATS, OUTPUTS, POLES } from "./loops/network.ts";
import type { NetworkLoops } from "./loops/network.ts";
import { BLOCK } from "./mix.ts";
import { Smoother } from "./smoother.ts";
import { aligned, type Workspace } from "./workspace.ts";

/** While a reverb's coefficients glide, they move this often. */
export const GLIDE_FRAMES = 8;

interface Line {
  readonly start: number;
  readonly end: number;
  /** Add a field of a group's record to this, for the place of the line's own number. */
  readonly fields: number;
  readonly gain: Smoother;
  readonly pole: Smoother;
}

/** Damped delay lines that feed one another by a Householder matrix: the heart of both reverbs. */
export class FeedbackNetwork {
  /** In frames. There is a multiple of 4 of them. */
  readonly lengths: readonly number[];
  readonly #space: Workspace<NetworkLoops>;
  readonly #lines: Line[];
  readonly #groups: number;
  readonly #sum: number;
  /** Takes a side that nobody wants. */
  readonly #unheard: number;
  #gliding = false;

  static floatsFor(lengths: readonly number[]): number {
    const own = 2 * BLOCK + (GROUP_FLOATS * lengths.length) / 4;
    return lengths.reduce((sum, length) => sum + aligned(length), own);
  }

  constructor(space: Workspace<NetworkLoops>, sampleRate: number, lengths: readonly number[]) {
    this.lengths = lengths;
    this.#space = space;
    this.#sum = space.take(BLOCK);
    this.#unheard = space.take(BLOCK);
    this.#groups = space.take((GROUP_FLOATS * lengths.length) / 4);
    this.#lines = lengths.map((length, index) => {
      const start = space.take(length);
      const fields = this.#groups + GROUP_FLOATS * (index >> 2) + (index & 3);
      space.integers[fields + CURSORS] = start;
      const [gain, pole] = [new Smoother(sampleRate), new Smoother(sampleRate)];
      return { start, end: start + length, fields, gain, pole };
    });
  }

  /** Sets a line's one-pole damper, and the gain that it leaves to the lows. */
  setDamper(line: number, pole: number, gain: number): void {
    this.#lines[line].pole.set(pole);
    this.#lines[line].gain.set(gain * (1 - pole));
    this.#glide(0);
  }

  /** Adds its answer to one side or two. All three are places in its workspace. */
  process(input: number, frames: number, left: number, right: number = this.#unheard): void {
    const { floats, integers, loops } = this.#space;
    const lines = this.#lines;
    const sum = this.#sum;
    const first = this.#groups;
    const last = first + GROUP_FLOATS * ((lines.length >> 2) - 1);
    for (let done = 0, count = 0; done < frames; done += count) {
      count = this.#gliding ? Math.min(frames - done, GLIDE_FRAMES) : frames - done;
      for (let index = 0; index < lines.length; index++) {
        count = Math.min(count, lines[index].end - integers[lines[index].fields + CURSORS]);
      }
      floats.fill(0, sum, sum + count);
      for (let group = first; group <= last; group += GROUP_FLOATS) {
        loops.damp(group, sum, left + done, right + done, count);
      }
      for (let group = first; group <= last; group += GROUP_FLOATS) {
        const next = (group < last ? group + GROUP_FLOATS : first) + OUTPUTS;
        loops.feed(group, next, sum, lines.length, input + done, count);
      }
      for (let index = 0; index < lines.length; index++) {
        const { start, end, fields } = lines[index];
        const cursor = integers[fields + CURSORS] + count;
        integers[fields + CURSORS] = cursor < end ? cursor : start;
      }
      if (this.#gliding) this.#glide(count);
    }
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
