// The loops of `nepers.ts`. Each is right to about one part in ten million.
import { assemble, f32x4, repeat } from "../../../../build/simd/index.ts";
import { polynomial } from "./frames.simd.ts";

const FRACTION_BITS = 23;
const EXPONENT_BIAS = 127;
const BITS_OF_ONE = 0x3f800000;
const BITS_OF_ROOT_HALF = 0x3f3504f3;
/** Adding this rounds a float to a whole number, which is left in its lowest bits. */
const ROUNDER = 1.5 * 2 ** FRACTION_BITS;
/** Any lower, and the result would be denormal. */
const LOWEST_NEPERS = -87;

export default assemble({
  logarithms(frames) {
    repeat(0, frames.shiftLeft(2), 16, (at) => {
      // As a power of two, times a number between √½ and √2.
      const bits = f32x4
        .load(at)
        .as("i32x4")
        .add(BITS_OF_ONE - BITS_OF_ROOT_HALF);
      const octaves = f32x4.from(bits.shiftRight(FRACTION_BITS).sub(EXPONENT_BIAS));
      const rest = bits
        .and(2 ** FRACTION_BITS - 1)
        .add(BITS_OF_ROOT_HALF)
        .as("f32x4");
      // log(rest) is 2 atanh(ratio).
      const ratio = rest.sub(1).div(rest.add(1));
      const series = polynomial(ratio.mul(ratio), [2 / 7, 2 / 5, 2 / 3, 2]);
      series.mul(ratio).add(octaves.mul(Math.LN2)).store(at);
    });
  },

  exponentials(frames) {
    repeat(0, frames.shiftLeft(2), 16, (at) => {
      const nepers = f32x4.load(at).max(LOWEST_NEPERS);
      const biased = nepers.mul(Math.LOG2E).add(ROUNDER + EXPONENT_BIAS);
      const rest = nepers.sub(biased.sub(ROUNDER + EXPONENT_BIAS).mul(Math.LN2));
      const powerOfTwo = biased.as("i32x4").shiftLeft(FRACTION_BITS).as("f32x4");
      polynomial(rest, [1 / 720, 1 / 120, 1 / 24, 1 / 6, 1 / 2, 1, 1])
        .mul(powerOfTwo)
        .store(at);
    });
  },
});
