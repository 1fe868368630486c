import { CURSORS, DAMPED, GAINS, POLES } from "../damped-lines.ts";
import { BLOCK } from "../mix.ts";
import { BELOW_FLUSH, flush } from "../numbers.ts";
import type { TwinLoops } from "../workspace.ts";
import simd from "./matrix-reverb.simd.ts";

/** Both work on a stretch of a group of `DampedLines`, and on a block of `outputs` for each line. */
export interface MatrixLoops {
  /**
   * Reads the lines through their dampers, and adds them to `sum` and to two sides. The signs
   * alternate by line on the left, and by pair on the right, so that the sides differ.
   */
  damp(
    group: number,
    offset: number,
    outputs: number,
    sum: number,
    left: number,
    right: number,
    frames: number,
  ): void;
  /**
   * A Householder reflection of all of a network's `lines`, turned by one: each is fed the output of
   * the next, which for the group's last is at `next`.
   */
  feed(
    group: number,
    offset: number,
    outputs: number,
    next: number,
    sum: number,
    lines: number,
    input: number,
    frames: number,
  ): void;
}

function plain(floats: Float32Array, integers: Int32Array): MatrixLoops {
  return {
    // The four lines are written out, to stay in registers.
    damp(group, offset, outputs, sum, left, right, frames): void {
      const lineA = integers[group + CURSORS] + offset;
      const lineB = integers[group + CURSORS + 1] + offset;
      const lineC = integers[group + CURSORS + 2] + offset;
      const lineD = integers[group + CURSORS + 3] + offset;
      const gainA = floats[group + GAINS];
      const gainB = floats[group + GAINS + 1];
      const gainC = floats[group + GAINS + 2];
      const gainD = floats[group + GAINS + 3];
      const poleA = floats[group + POLES];
      const poleB = floats[group + POLES + 1];
      const poleC = floats[group + POLES + 2];
      const poleD = floats[group + POLES + 3];
      let dampedA = floats[group + DAMPED];
      let dampedB = floats[group + DAMPED + 1];
      let dampedC = floats[group + DAMPED + 2];
      let dampedD = floats[group + DAMPED + 3];
      for (let i = 0, output = outputs; i < frames; i++, output++) {
        dampedA = dampedA * poleA + (floats[lineA + i] * gainA + BELOW_FLUSH);
        const a = (floats[output] = flush(dampedA));
        dampedB = dampedB * poleB + (floats[lineB + i] * gainB + BELOW_FLUSH);
        const b = (floats[output + BLOCK] = flush(dampedB));
        dampedC = dampedC * poleC + (floats[lineC + i] * gainC + BELOW_FLUSH);
        const c = (floats[output + 2 * BLOCK] = flush(dampedC));
        dampedD = dampedD * poleD + (floats[lineD + i] * gainD + BELOW_FLUSH);
        const d = (floats[output + 3 * BLOCK] = flush(dampedD));
        floats[sum + i] += a + b + (c + d);
        floats[left + i] += a - b + (c - d);
        floats[right + i] += a + b - (c + d);
      }
      floats[group + DAMPED] = dampedA;
      floats[group + DAMPED + 1] = dampedB;
      floats[group + DAMPED + 2] = dampedC;
      floats[group + DAMPED + 3] = dampedD;
    },
    feed(group, offset, outputs, next, sum, lines, input, frames): void {
      const lineA = integers[group + CURSORS] + offset;
      const lineB = integers[group + CURSORS + 1] + offset;
      const lineC = integers[group + CURSORS + 2] + offset;
      const lineD = integers[group + CURSORS + 3] + offset;
      const share = 2 / lines;
      for (let i = 0, output = outputs; i < frames; i++, output++) {
        const shared = floats[input + i] - floats[sum + i] * share;
        floats[lineA + i] = shared + floats[output + BLOCK];
        floats[lineB + i] = shared + floats[output + 2 * BLOCK];
        floats[lineC + i] = shared + floats[output + 3 * BLOCK];
        floats[lineD + i] = shared + floats[next + i];
      }
    },
  };
}

export const MATRIX_LOOPS: TwinLoops<MatrixLoops> = { simd, plain };
