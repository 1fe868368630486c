import { assemble, f32x4, f64, i32x4, repeat } from "../../../../build/simd/index.ts";
import { NUMBERS_AT } from "../scratch.ts";

export default assemble({
  /** Leaves the greatest square of a stretch of the block, and their sum, as the first two numbers. */
  measure(start, end) {
    const peaks = f32x4.variable(0);
    const sums = f32x4.variable(0);
    const left = i32x4.variable(i32x4.splat(end.sub(start)).sub(i32x4.of(0, 1, 2, 3)));
    repeat(start.shiftLeft(2), end.shiftLeft(2), 16, (at) => {
      const samples = f32x4.load(at).and(left.gt(0).as("f32x4"));
      const squares = samples.mul(samples);
      peaks.set(peaks.max(squares));
      sums.increase(squares);
      left.increase(-4);
    });
    const [a, b, c, d] = [0, 1, 2, 3].map((lane) => peaks.lane(lane));
    f64.from(a.max(b).max(c.max(d))).store(NUMBERS_AT);
    const pairs = sums.add(sums.shuffle([2, 3, 0, 1]));
    f64.from(pairs.lane(0).add(pairs.lane(1))).store(NUMBERS_AT, 8);
  },
});
