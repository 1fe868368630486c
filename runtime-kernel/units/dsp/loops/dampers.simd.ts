// How both reverbs' loops read a group of `DampedLines`.
import { f32x4, i32, transpose, type I32 } from "../../../../build/simd/index.ts";
import { CURSORS, DAMPED, GAINS, POLES } from "../damped-lines.ts";
import { eachFrame, inBytes, type Frames, type Stride } from "./frames.simd.ts";

export const LINES = [0, 1, 2, 3];

/** The address in each line. `group` is in bytes and `offset` in frames. */
export function cursorsOf(group: I32, offset: I32): I32[] {
  return inBytes(...LINES.map((line) => i32.load(group, 4 * (CURSORS + line)).add(offset)));
}

/** As `eachFrame`, and gives `body` what comes out of each damper. `guard` is added to what goes in. */
export function eachDamped(
  { group, cursors, size, guard }: { group: I32; cursors: I32[]; size: I32; guard?: number },
  body: (outputs: Frames[], stride: Stride) => void,
): void {
  const gains = f32x4.load(group, 4 * GAINS);
  const poles = f32x4.load(group, 4 * POLES);
  const damped = f32x4.variable(f32x4.load(group, 4 * DAMPED));

  // A damper needs its last frame, so here a vector holds one frame of all four lines.
  function step(frame: Frames): Frames {
    const fed = guard ? frame.mul(gains).add(guard) : frame.mul(gains);
    const output = damped.mul(poles).add(fed);
    damped.set(output);
    return output;
  }
  function stepOnce(samples: Frames[]): Frames[] {
    const frame = LINES.reduce((all, line) => all.withLane(line, samples[line] as never), gains);
    const output = step(frame);
    return LINES.map((line) => output.lane(line) as never);
  }

  eachFrame(size, (stride) => {
    const samples = cursors.map(stride.load);
    body(stride.isSingle ? stepOnce(samples) : transpose(transpose(samples).map(step)), stride);
  });
  damped.store(group, 4 * DAMPED);
}
