// Describes the loops of `taps.ts`, for the effects that assemble them.
import { f32x4, i32, repeat, type I32 } from "../../../../build/simd/index.ts";
import { eachFrame, inBytes } from "./frames.simd.ts";

export function copy(fromPlace: I32, toPlace: I32, frames: I32): void {
  const [from, to, size] = inBytes(fromPlace, toPlace, frames);
  eachFrame(size, ({ load, store }) => store(to, load(from)));
}

/** As many sums as stay in registers while every tap is added. */
const OFFSETS = [0, 16, 32, 48, 64, 80, 96, 112];

export function addTaps(
  tablePlace: I32,
  count: I32,
  ringPlace: I32,
  length: I32,
  start: I32,
  outputPlace: I32,
  frames: I32,
): void {
  const [table, ring, output, size] = inBytes(tablePlace, ringPlace, outputPlace, frames);
  const tableEnd = table.add(count.shiftLeft(3));
  repeat(0, size, 16 * OFFSETS.length, (at) => {
    const to = output.add(at);
    const base = ring.add(at);
    const sums = OFFSETS.map((offset) => f32x4.variable(f32x4.load(to, offset)));
    repeat(table, tableEnd, 8, (tap) => {
      const frame = start.sub(i32.load(tap));
      const from = base.add(frame.add(length).where(frame.lt(0), frame).shiftLeft(2));
      const gain = f32x4.loadSplat(tap, 4);
      sums.forEach((sum, index) => sum.increase(f32x4.load(from, OFFSETS[index]).mul(gain)));
    });
    sums.forEach((sum, index) => sum.store(to, OFFSETS[index]));
  });
}
