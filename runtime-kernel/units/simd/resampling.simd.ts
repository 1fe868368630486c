// `Loops.resample` of `engine/loops.ts`. Being no module of its own, it has no default.
import { f32x4, i32, i64, repeat, type F32x4, type I32 } from "../../../build/simd/index.ts";
import { FRACTION_BITS, kernelFor } from "../../engine/index.ts";
import { KERNELS, VECTOR } from "./layout.ts";

const FRACTION = 2 ** FRACTION_BITS - 1;

export const range = (length: number): number[] => [...Array(length).keys()];

/** Each vector's total, in its own lane. */
export function totals([a, b, c, d]: F32x4[]): F32x4 {
  const halve = (x: F32x4, y: F32x4): F32x4 =>
    x.shuffle([0, 2, 4, 6], y).add(x.shuffle([1, 3, 5, 7], y));
  return halve(halve(a, b), halve(c, d));
}

/** Where a frame's samples start, and its fraction, with whole frames above it. */
type Place = readonly [samples: I32, fraction: I32];

/** Returns the function that gives the place of each frame in turn. */
export function places(samples: I32, phase: I32, stride: I32): () => Place {
  // A frame is four bytes, so this holds an address with the fraction below it.
  const toBytes = FRACTION_BITS - 2;
  const position = i64.variable(i64.from(samples).shiftLeft(toBytes).add(i64.from(phase)));
  const step = i64.from(stride);
  return () => {
    const place = [i32.from(position.shiftRight(toBytes)).and(-4), i32.from(position)] as const;
    position.increase(step);
    return place;
  };
}

/** Fills whole vectors of a row. `weigh` gives, for each of four frames, the products that add up to it. */
export function resampleRow(
  [samples, phase, stride, count, output]: I32[],
  weigh: (places: Place[]) => F32x4[],
): void {
  const next = places(samples, phase, stride);
  repeat(output, output.add(count.shiftLeft(2)), VECTOR, (at) =>
    totals(weigh(range(4).map(next))).store(at),
  );
}

/** The narrow kernel comes first, and its rows are a power of two long, so a shift finds them. */
export function weighNarrowly([samples, fraction]: Place): F32x4 {
  const { taps, shift } = kernelFor(0);
  const rowBits = Math.log2(taps * 4);
  const row = fraction.shiftRight(shift - rowBits).and((FRACTION >> shift) << rowBits);
  return range(taps / 4)
    .map((at) => f32x4.load(samples, at * VECTOR).mul(f32x4.load(row, KERNELS + at * VECTOR)))
    .reduce((sum, product) => sum.add(product));
}

export function weighWidely(places: Place[], weights: I32, taps: I32, shift: I32): F32x4[] {
  const rowBytes = taps.shiftLeft(2);
  const rows = places.map(([, fraction]) =>
    weights.add(fraction.and(FRACTION).shiftRight(shift).mul(rowBytes)),
  );
  const sums = places.map(() => f32x4.variable(0));
  repeat(0, rowBytes, VECTOR, (at) => {
    for (const [frame, [samples]] of places.entries()) {
      sums[frame].increase(f32x4.load(samples.add(at)).mul(f32x4.load(rows[frame].add(at))));
    }
  });
  return sums;
}
