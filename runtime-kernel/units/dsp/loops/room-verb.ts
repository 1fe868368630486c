import { CURSORS, DAMPED, GAINS, POLES } from "../damped-lines.ts";
import { DENORMAL_GUARD, flush } from "../numbers.ts";
import type { TwinLoops } from "../workspace.ts";
import simd from "./room-verb.simd.ts";
import { plainTapLoops, type TapLoops } from "./taps.ts";

export interface RoomVerbLoops extends TapLoops {
  /** Runs a `ReverbUnit` for a stretch of its lines, and adds its answer to `output`. */
  circulate(group: number, offset: number, input: number, output: number, frames: number): void;
  /** Filters a block in place, through a stretch of a line. `gain` is a place too. */
  allPass(block: number, line: number, gain: number, frames: number): void;
}

function plain(floats: Float32Array, integers: Int32Array): RoomVerbLoops {
  return {
    ...plainTapLoops(floats, integers),
    // The four lines are written out, to stay in registers.
    circulate(group, offset, input, output, frames): void {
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
      let a = floats[group + DAMPED];
      let b = floats[group + DAMPED + 1];
      let c = floats[group + DAMPED + 2];
      let d = floats[group + DAMPED + 3];
      for (let i = 0; i < frames; i++) {
        a = a * poleA + floats[lineA + i] * gainA;
        b = b * poleB + floats[lineB + i] * gainB;
        c = c * poleC + floats[lineC + i] * gainC;
        d = d * poleD + floats[lineD + i] * gainD;
        const even = a + c;
        const odd = b + d;
        floats[output + i] += even - odd;
        const shared = floats[input + i] + DENORMAL_GUARD - (even + odd) / 2;
        floats[lineA + i] = shared + b;
        floats[lineB + i] = shared + c;
        floats[lineC + i] = shared + d;
        floats[lineD + i] = shared + a;
      }
      floats[group + DAMPED] = a;
      floats[group + DAMPED + 1] = b;
      floats[group + DAMPED + 2] = c;
      floats[group + DAMPED + 3] = d;
    },
    allPass(block, line, gainPlace, frames): void {
      const gain = floats[gainPlace];
      for (let i = 0; i < frames; i++) {
        const delayed = floats[line + i];
        const fed = floats[block + i] - delayed * gain;
        floats[block + i] = delayed + fed * gain;
        floats[line + i] = flush(fed);
      }
    },
  };
}

export const ROOM_VERB_LOOPS: TwinLoops<RoomVerbLoops> = { simd, plain };
