// The loops of `engine/loops.ts` and `engine/filter.ts`, four numbers at a time.
import { assemble, f32x4, i32, i32x4, repeat } from "../../../build/simd/index.ts";
import { transpose, when, type F32x4, type I32 } from "../../../build/simd/index.ts";
import { BLOCK_FRAMES, FRACTION_BITS, kernelFor } from "../../engine/index.ts";
import { BAND, DAMPING, LANE_ROWS, LANES, LOW, ROW_BYTES, SLOPE } from "./layout.ts";
import { SAMPLE_ADDRESSES, WEIGHT_ADDRESSES } from "./layout.ts";

const VECTOR = 16;
/** A filter's tail becomes zero below this, before it goes denormal. */
const FAINTEST = 1e-20;

const range = (length: number): number[] => [...Array(length).keys()];

/** Each vector's total, in its own lane. */
function totals([a, b, c, d]: F32x4[]): F32x4 {
  const halve = (x: F32x4, y: F32x4): F32x4 =>
    x.shuffle([0, 2, 4, 6], y).add(x.shuffle([1, 3, 5, 7], y));
  return halve(halve(a, b), halve(c, d));
}

/** Lists where each frame's samples and weights are. That takes less time in vectors. */
function locate(
  samples: I32,
  weights: I32,
  phase: I32,
  stride: I32,
  count: I32,
  taps: I32,
  shift: I32,
): void {
  const strides = i32x4.splat(stride);
  const positions = i32x4.variable(strides.mul(i32x4.of(0, 1, 2, 3)).add(i32x4.splat(phase)));
  const step = strides.shiftLeft(2);
  const [firstSample, firstRow, rowBytes] = [samples, weights, taps.shiftLeft(2)].map((value) =>
    i32x4.splat(value),
  );
  repeat(0, count.shiftLeft(2), VECTOR, (at) => {
    const rows = positions.and(2 ** FRACTION_BITS - 1).shiftRight(shift);
    rows.mul(rowBytes).add(firstRow).store(at, WEIGHT_ADDRESSES);
    positions.shiftRight(FRACTION_BITS).shiftLeft(2).add(firstSample).store(at, SAMPLE_ADDRESSES);
    positions.increase(step);
  });
}

/** The sum of some vectors of samples, each times its weights. */
function weighed(samples: I32, weights: I32, vectors: number): F32x4 {
  return range(vectors)
    .map((at) => f32x4.load(samples, at * VECTOR).mul(f32x4.load(weights, at * VECTOR)))
    .reduce((sum, product) => sum.add(product));
}

/** Where the samples and the weights are, for one of the frames of a vector of output. */
function located(at: I32, frame: number): [samples: I32, weights: I32] {
  return [i32.load(at, SAMPLE_ADDRESSES + 4 * frame), i32.load(at, WEIGHT_ADDRESSES + 4 * frame)];
}

/** Four lanes of a bank. A lane whose slope is 0 passes its input. */
function filters(bank: I32, firstLane: number, highPass: boolean) {
  const placeOf = (field: number): number => (field + firstLane) * 4;
  const slope = f32x4.load(bank, placeOf(SLOPE));
  const feedback = slope.add(f32x4.load(bank, placeOf(DAMPING)));
  const scale = f32x4.of(1).div(slope.mul(feedback).add(1));
  const bandFromGap = slope.mul(scale).mul(2);
  const bandKept = scale.mul(2).sub(1);
  // With both at 1, a low-pass filter follows its input at once.
  const lowFromGap = highPass
    ? slope.mul(bandFromGap)
    : slope.mul(bandFromGap).where(slope.gt(0), 1);
  const halfway = f32x4.of(0.5).where(slope.gt(0), 1);
  const band = f32x4.variable(f32x4.load(bank, placeOf(BAND)));
  const low = f32x4.variable(f32x4.load(bank, placeOf(LOW)));
  return {
    next(input: F32x4): F32x4 {
      const gap = input.sub(low);
      const rise = bandFromGap.mul(band).add(lowFromGap.mul(gap));
      const output = highPass ? gap.sub(feedback.mul(band)).mul(scale) : low.add(rise.mul(halfway));
      low.increase(rise);
      band.set(bandKept.mul(band).add(bandFromGap.mul(gap)));
      return output;
    },
    save(): void {
      band.where(band.abs().gt(FAINTEST), 0).store(bank, placeOf(BAND));
      low.where(low.abs().gt(FAINTEST), 0).store(bank, placeOf(LOW));
    },
  };
}

/** Filters the lanes' rows in place. */
function filter(bank: I32, frames: I32, highPass: boolean): void {
  const groups = range(LANES / 4).map((group) => ({
    ...filters(bank, 4 * group, highPass),
    rows: range(4).map((lane) => LANE_ROWS + (4 * group + lane) * ROW_BYTES),
  }));
  const end = frames.shiftLeft(2);
  const whole = end.and(-VECTOR);
  repeat(0, whole, VECTOR, (at) => {
    for (const { rows, next } of groups) {
      const outputs = transpose(rows.map((row) => f32x4.load(at, row))).map(next);
      transpose(outputs).forEach((vector, lane) => vector.store(at, rows[lane]));
    }
  });
  repeat(whole, end, 4, (at) => {
    for (const { rows, next } of groups) {
      const output = next(transpose(rows.map((row) => f32x4.load(at, row)))[0]);
      rows.forEach((row, lane) => output.lane(lane).store(at, row));
    }
  });
  for (const { save } of groups) save();
}

export default assemble({
  /** It fills whole vectors. */
  resample(samples, weights, phase, stride, count, taps, shift, output) {
    locate(samples, weights, phase, stride, count, taps, shift);
    const end = count.shiftLeft(2);
    const rowBytes = taps.shiftLeft(2);
    const shortest = kernelFor(0).taps;
    const unrolled = (at: I32): F32x4[] =>
      range(4).map((frame) => weighed(...located(at, frame), shortest / 4));
    const anyLength = (at: I32): F32x4[] => {
      const frames = range(4).map((frame) => located(at, frame));
      const sums = frames.map(() => f32x4.variable(0));
      repeat(0, rowBytes, VECTOR, (tap) => {
        for (const [frame, [from, row]] of frames.entries()) {
          sums[frame].increase(weighed(from.add(tap), row.add(tap), 1));
        }
      });
      return sums;
    };
    const fill = (sumsAt: (at: I32) => F32x4[]) => (): void =>
      repeat(0, end, VECTOR, (at) => totals(sumsAt(at)).store(output.add(at)));
    when(taps.eq(shortest), fill(unrolled), fill(anyLength));
  },

  copyRow(from, to) {
    repeat(0, BLOCK_FRAMES * 4, 4 * VECTOR, (at) => {
      const [source, target] = [from.add(at), to.add(at)];
      for (const pass of range(4)) f32x4.load(source, pass * VECTOR).store(target, pass * VECTOR);
    });
  },

  highPass: (bank, frames) => filter(bank, frames, true),
  lowPass: (bank, frames) => filter(bank, frames, false),

  /** Adds a row to a left and a right one. The gains take their steps for the first `ramp` frames. */
  add(row, sum, frames, gains, ramp) {
    const [left, right, leftStep, rightStep] = range(4).map((at) => f32x4.loadSplat(gains, 4 * at));
    const end = row.add(frames.shiftLeft(2));
    const last = f32x4.from(i32x4.splat(ramp));
    const pass = (samples: F32x4, ...sides: F32x4[]): void => {
      for (const [side, gain] of sides.entries()) {
        const offset = side * ROW_BYTES;
        f32x4.load(sum, offset).add(samples.mul(gain)).store(sum, offset);
      }
      row.increase(VECTOR);
      sum.increase(VECTOR);
    };
    const gainsAfter = (steps: F32x4): F32x4[] => [
      left.add(leftStep.mul(steps)),
      right.add(rightStep.mul(steps)),
    ];
    // Silence fills out the last vector.
    f32x4.of(0).store(end);
    const rampEnd = row.add(ramp.shiftLeft(2));
    const steps = f32x4.variable(f32x4.of(1, 2, 3, 4));
    repeat(row, rampEnd, VECTOR, () => {
      pass(f32x4.load(row), ...gainsAfter(steps.min(last)));
      steps.increase(4);
    });
    const settled = gainsAfter(last);
    repeat(row, end, VECTOR, () => pass(f32x4.load(row), ...settled));
  },
});
