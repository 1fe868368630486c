import { DampedLines, GROUP_FLOATS } from "./damped-lines.ts";
import { wholeFrames } from "./delay-line.ts";
import type { MatrixLoops } from "./loops/matrix-reverb.ts";
import { BLOCK } from "./mix.ts";
import { placeOf, type Workspace } from "./workspace.ts";

/** A damper whose pole reached 1 would be unstable. @inferred */
const HIGHEST_POLE = 0.999;

function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) {
    if (least % divisor === 0) return primeFrom(least + 1);
  }
  return least;
}

export function lineLength(seconds: number, sampleRate: number): number {
  return primeFrom(wholeFrames(seconds, sampleRate));
}

/** Matrix Reverb's damped delay lines, which feed one another: one input, and one or two outputs. */
export class MatrixNetwork {
  readonly #space: Workspace<MatrixLoops>;
  readonly #lines: DampedLines;
  readonly #sampleRate: number;
  readonly #longest: number;
  /** A block for each line, of what came out of its damper. */
  readonly #outputs: number;
  readonly #sum: Float32Array;
  /** Takes the right side in mono. */
  readonly #unheard: Float32Array;

  static floatsFor(lengths: number[]): number {
    return DampedLines.floatsFor(lengths) + (lengths.length + 2) * BLOCK;
  }

  /** `lengths` are in frames, and their count is a multiple of 4. */
  constructor(space: Workspace<MatrixLoops>, sampleRate: number, lengths: number[]) {
    this.#space = space;
    this.#lines = new DampedLines(space, sampleRate, lengths);
    this.#sampleRate = sampleRate;
    this.#longest = Math.max(...lengths);
    this.#outputs = space.take(lengths.length * BLOCK);
    [this.#sum, this.#unheard] = space.blocks(2);
  }

  /**
   * Lows fall by 60 dB in `seconds`, and highs about `highRatio` times as fast. Gives the ratio
   * that it used, which is lower where the longest line could not be damped so much.
   */
  setDecay(seconds: number, highRatio: number): number {
    const { lengths } = this.#lines;
    const lossPerFrame = Math.log(1000) / (seconds * this.#sampleRate);
    const damping = Math.min(
      (highRatio ** 2 - 1) / 4,
      HIGHEST_POLE / (lossPerFrame * this.#longest),
    );
    for (let line = 0; line < lengths.length; line++) {
      const loss = lossPerFrame * lengths[line];
      this.#lines.setDamper(line, loss * damping, Math.exp(-loss));
    }
    return Math.sqrt(1 + 4 * damping);
  }

  /** Fills `sides`. All are blocks of its workspace. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    const { loops } = this.#space;
    const lines = this.#lines;
    const { length } = lines.lengths;
    const from = placeOf(input);
    const sum = placeOf(this.#sum.fill(0));
    const left = placeOf(sides[0].fill(0));
    const right = placeOf((sides.length > 1 ? sides[1] : this.#unheard).fill(0));
    for (let done = 0, count = 0; done < frames; done += count) {
      count = lines.stretch(frames - done);
      for (let line = 0, group = lines.groups; line < length; line += 4, group += GROUP_FLOATS) {
        const outputs = this.#outputs + line * BLOCK;
        loops.damp(group, lines.offset, outputs, sum + done, left + done, right + done, count);
      }
      for (let line = 0, group = lines.groups; line < length; line += 4, group += GROUP_FLOATS) {
        const outputs = this.#outputs + line * BLOCK;
        const next = this.#outputs + ((line + 4) % length) * BLOCK;
        loops.feed(group, lines.offset, outputs, next, sum + done, length, from + done, count);
      }
      lines.advance(count);
    }
  }
}
