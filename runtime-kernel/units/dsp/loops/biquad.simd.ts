// A still `Biquad`, two frames at a time. It stays in doubles, which a low, sharp filter needs.
import { assemble, f32x4, f64x2, instruction, repeat } from "../../../../build/simd/index.ts";
import type { F64x2 } from "../../../../build/simd/index.ts";
import { NUMBERS_AT } from "../scratch.ts";

/** The numbers are the two states, and then the five coefficients. */
const coefficient = (index: number): F64x2 => f64x2.loadSplat(NUMBERS_AT, 16 + 8 * index);

export default assemble({
  /** Filters the block in place. `frames` is even. */
  filter(frames) {
    const [g, k, inputShare, bandShare, lowShare] = [0, 1, 2, 3, 4].map(coefficient);
    const scale = f64x2.of(1).div(g.add(k).mul(g).add(1));

    /** One frame of the filter: its output, and its next two states. */
    function step(input: F64x2, bandState: F64x2, lowState: F64x2): F64x2[] {
      const band = input.sub(lowState).mul(g).add(bandState).mul(scale);
      const low = band.mul(g).add(lowState);
      const output = input.mul(inputShare).add(band.mul(bandShare)).add(low.mul(lowShare));
      return [output, band.add(band).sub(bandState), low.add(low).sub(lowState)];
    }

    /** For each lane's case, the two outputs and the two states that two frames lead to. */
    function answers(first: F64x2, second: F64x2, band: F64x2, low: F64x2): F64x2[][] {
      const [early, ...between] = step(first, band, low);
      const [late, bandAfter, lowAfter] = step(second, between[0], between[1]);
      return [0, 1].map((lane) => [
        early.shuffle([lane, lane + 2], late),
        bandAfter.shuffle([lane, lane + 2], lowAfter),
      ]);
    }

    // The filter is linear, so a pair of frames is a sum of its answers to each input and state.
    const [none, left, right] = [f64x2.of(0), f64x2.of(1, 0), f64x2.of(0, 1)];
    const toInputs = answers(left, right, none, none);
    const toStates = answers(none, none, left, right);

    const states = f64x2.variable(f64x2.load(NUMBERS_AT));
    repeat(0, frames.shiftLeft(2), 8, (at) => {
      const inputs = f64x2.from(instruction("f32x4", "v128.load64_zero", at));
      const [first, second] = [inputs.shuffle([0, 0]), inputs.shuffle([1, 1])];
      const [band, low] = [states.shuffle([0, 0]), states.shuffle([1, 1])];
      const [outputs, next] = [0, 1].map((part) => {
        const fed = first.mul(toInputs[0][part]).add(second.mul(toInputs[1][part]));
        return band.mul(toStates[0][part]).add(low.mul(toStates[1][part])).add(fed);
      });
      f32x4.from(outputs).as("f64x2").lane(0).store(at);
      states.set(next);
    });
    states.store(NUMBERS_AT);
  },
});
