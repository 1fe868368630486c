// Describes the loops of `network.ts`, for the effects that assemble them.
import { f32, f32x4, i32, transpose, type I32 } from "../../../../build/simd/index.ts";
import { BLOCK } from "../mix.ts";
import { FLUSH_BELOW } from "../numbers.ts";
import { eachFrame, inBytes, type Frames } from "./frames.simd.ts";
import { CURSORS, DAMPED, DENORMAL_GUARD, GAINS, OUTPUTS, POLES } from "./network.ts";

const LINES = [0, 1, 2, 3];

const cursorsOf = (group: I32): I32[] =>
  inBytes(...LINES.map((line) => i32.load(group, 4 * (CURSORS + line))));
const outputOf = (group: I32, line: number): I32 => group.add(4 * (OUTPUTS + line * BLOCK));

export function damp(place: I32, sumPlace: I32, leftPlace: I32, rightPlace: I32, count: I32): void {
  const [group, sum, left, right, size] = inBytes(place, sumPlace, leftPlace, rightPlace, count);
  const cursors = cursorsOf(group);
  const gains = f32x4.load(group, 4 * GAINS);
  const poles = f32x4.load(group, 4 * POLES);
  const damped = f32x4.variable(f32x4.load(group, 4 * DAMPED));

  // A damper needs its last frame, so here a vector holds one frame of all four lines.
  function step(frame: Frames): Frames {
    damped.set(damped.mul(poles).add(frame.mul(gains).add(DENORMAL_GUARD)));
    return damped.and(damped.abs().ge(FLUSH_BELOW));
  }
  function stepOnce(samples: Frames[]): Frames[] {
    const frame = LINES.reduce((all, line) => all.withLane(line, samples[line] as never), gains);
    const output = step(frame);
    return LINES.map((line) => output.lane(line) as never);
  }

  eachFrame(size, ({ isSingle, load, store }) => {
    const samples = cursors.map(load);
    const outputs = isSingle ? stepOnce(samples) : transpose(transpose(samples).map(step));
    outputs.forEach((output, line) => store(outputOf(group, line), output));
    const [a, b, c, d] = outputs;
    const [first, second] = [a.add(b), c.add(d)];
    store(sum, load(sum).add(first.add(second)));
    store(left, load(left).add(a.sub(b).add(c.sub(d))));
    store(right, load(right).add(first.sub(second)));
  });
  damped.store(group, 4 * DAMPED);
}

export function feed(
  place: I32,
  nextPlace: I32,
  sumPlace: I32,
  lines: I32,
  inputPlace: I32,
  count: I32,
): void {
  const [group, next, sum, input, size] = inBytes(place, nextPlace, sumPlace, inputPlace, count);
  const cursors = cursorsOf(group);
  const sources = [outputOf(group, 1), outputOf(group, 2), outputOf(group, 3), next];
  const share = f32x4.splat(f32.of(2).div(f32.from(lines)));
  eachFrame(size, ({ isSingle, load, store }) => {
    const reflected = load(sum).mul(isSingle ? (share.lane(0) as never) : share);
    const shared = load(input).sub(reflected);
    cursors.forEach((cursor, line) => store(cursor, shared.add(load(sources[line]))));
  });
}
