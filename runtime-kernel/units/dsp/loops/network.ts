import { BLOCK } from "../mix.ts";
import { flush } from "../numbers.ts";

/** The record of four lines. Each field has four numbers, and starts at this place in it. */
export const GAINS = 0;
export const POLES = 4;
/** What each damper gave last. */
export const DAMPED = 8;
/** The place in each line that is read and written next, as an integer. */
export const CURSORS = 12;
/** Then a block for each line, of what came out of its damper. */
export const OUTPUTS = 16;
export const GROUP_FLOATS = OUTPUTS + 4 * BLOCK;

/** Keeps a damper above the denormal numbers, which are slow. It is flushed from what comes out. */
export const DENORMAL_GUARD = 1e-30;

/** Both work on a group of four lines, none of which wraps round within `frames`. */
export interface NetworkLoops {
  /**
   * Reads the lines through their dampers, and adds them to `sum` and to two sides. The signs
   * alternate by line on the left, and by pair on the right, so that the sides differ.
   */
  damp(group: number, sum: number, left: number, right: number, frames: number): void;
  /**
   * A Householder reflection of all of a network's `lines`, turned by one: each is fed the output of
   * the next, which for the group's last is at `next`.
   */
  feed(
    group: number,
    next: number,
    sum: number,
    lines: number,
    input: number,
    frames: number,
  ): void;
}

export function plainNetworkLoops(floats: Float32Array, integers: Int32Array): NetworkLoops {
  return {
    // The four lines are written out, to stay in registers.
    damp(group, sum, left, right, frames): void {
      const lineA = integers[group + CURSORS];
      const lineB = integers[group + CURSORS + 1];
      const lineC = integers[group + CURSORS + 2];
      const lineD = integers[group + CURSORS + 3];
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
      for (let i = 0, output = group + OUTPUTS; i < frames; i++, output++) {
        dampedA = dampedA * poleA + (floats[lineA + i] * gainA + DENORMAL_GUARD);
        const a = (floats[output] = flush(dampedA));
        dampedB = dampedB * poleB + (floats[lineB + i] * gainB + DENORMAL_GUARD);
        const b = (floats[output + BLOCK] = flush(dampedB));
        dampedC = dampedC * poleC + (floats[lineC + i] * gainC + DENORMAL_GUARD);
        const c = (floats[output + 2 * BLOCK] = flush(dampedC));
        dampedD = dampedD * poleD + (floats[lineD + i] * gainD + DENORMAL_GUARD);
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
    feed(group, next, sum, lines, input, frames): void {
      const lineA = integers[group + CURSORS];
      const lineB = integers[group + CURSORS + 1];
      const lineC = integers[group + CURSORS + 2];
      const lineD = integers[group + CURSORS + 3];
      const share = 2 / lines;
      for (let i = 0, output = group + OUTPUTS; i < frames; i++, output++) {
        const shared = floats[input + i] - floats[sum + i] * share;
        floats[lineA + i] = shared + floats[output + BLOCK];
        floats[lineB + i] = shared + floats[output + 2 * BLOCK];
        floats[lineC + i] = shared + floats[output + 3 * BLOCK];
        floats[lineD + i] = shared + floats[next + i];
      }
    },
  };
}
