// The loops of `engine/loops.ts` and `engine/filter.ts`, four numbers at a time.
import { assemble, f32x4, i32, i32x4, i64, repeat } from "../../../build/simd/index.ts";
import { transpose, type F32x4, type I32 } from "../../../build/simd/index.ts";
import { BLOCK_FRAMES, FRACTION_BITS, kernelFor } from "../../engine/index.ts";
import { GAINS, HIGH_PASS, LANE_ROWS, LANE_STRIPS, LANES, LOW_PASS, RAMP } from "./layout.ts";
import { JOB_BYTES, JOBS, KERNELS, ROW_BYTES, SPARE_ROW, SUM } from "./layout.ts";

const VECTOR = 16;
const FRACTION = 2 ** FRACTION_BITS - 1;
/** A filter's tail becomes zero below this, before it goes denormal. */
const FAINTEST = 1e-20;

const range = (length: number): number[] => [...Array(length).keys()];

/** Each vector's total, in its own lane. */
function totals([a, b, c, d]: F32x4[]): F32x4 {
  const halve = (x: F32x4, y: F32x4): F32x4 =>
    x.shuffle([0, 2, 4, 6], y).add(x.shuffle([1, 3, 5, 7], y));
  return halve(halve(a, b), halve(c, d));
}

/** Where a frame's samples start, and its fraction, with whole frames above it. */
type Place = readonly [samples: I32, fraction: I32];

/** Fills whole vectors. `weigh` gives, for each of four frames, the products that add up to it. */
function resample(
  [samples, phase, stride, count, output]: I32[],
  weigh: (places: Place[]) => F32x4[],
): void {
  // A frame is four bytes, so this holds an address with the fraction below it.
  const toBytes = FRACTION_BITS - 2;
  const position = i64.variable(i64.from(samples).shiftLeft(toBytes).add(i64.from(phase)));
  const step = i64.from(stride);
  repeat(output, output.add(count.shiftLeft(2)), VECTOR, (at) => {
    const places = range(4).map((): Place => {
      const place = [i32.from(position.shiftRight(toBytes)).and(-4), i32.from(position)] as const;
      position.increase(step);
      return place;
    });
    totals(weigh(places)).store(at);
  });
}

/** The narrow kernel comes first, and its rows are a power of two long, so a shift finds them. */
function weighNarrowly([samples, fraction]: Place): F32x4 {
  const { taps, shift } = kernelFor(0);
  const rowBits = Math.log2(taps * 4);
  const row = fraction.shiftRight(shift - rowBits).and((FRACTION >> shift) << rowBits);
  return range(taps / 4)
    .map((at) => f32x4.load(samples, at * VECTOR).mul(f32x4.load(row, KERNELS + at * VECTOR)))
    .reduce((sum, product) => sum.add(product));
}

function resampleNarrow(job: I32[]): void {
  resample(job, (places) => places.map(weighNarrowly));
}

/** Reads a little of each job's media, so that the waits for memory overlap. */
function prefetch(end: I32): void {
  const bits = i32.variable(0);
  repeat(JOBS, end, JOB_BYTES, (job) => bits.set(bits.or(i32.load(i32.load(job)))));
  // A result that went unused would let the reads be dropped.
  bits.store(SPARE_ROW, ROW_BYTES - 4);
}

function weighWidely(places: Place[], weights: I32, taps: I32, shift: I32): F32x4[] {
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

/** One filter of each of four lanes' strips. One whose slope is 0 passes its input. */
function filters(firstLane: number, place: number) {
  const highPass = place === HIGH_PASS;
  const strips = (): I32[] =>
    range(4).map((lane) => i32.load(LANE_STRIPS + 4 * (firstLane + lane)));
  const [slope, damping, ...states] = transpose(strips().map((strip) => f32x4.load(strip, place)));
  const feedback = slope.add(damping);
  const scale = f32x4.of(1).div(slope.mul(feedback).add(1));
  const bandFromGap = slope.mul(scale).mul(2);
  const bandKept = scale.mul(2).sub(1);
  // At 2, the input lies halfway between one low state and the next, so a low-pass filter passes it.
  const lowFromGap = slope.mul(bandFromGap).where(slope.gt(0), highPass ? 0 : 2);
  const [band, low] = states.map((state) => f32x4.variable(state));
  return {
    next(input: F32x4): F32x4 {
      const gap = input.sub(low);
      const next = low.add(bandFromGap.mul(band)).add(lowFromGap.mul(gap));
      const output = highPass ? gap.sub(feedback.mul(band)).mul(scale) : low.add(next).mul(0.5);
      low.set(next);
      band.set(bandKept.mul(band).add(bandFromGap.mul(gap)));
      return output;
    },
    save(): void {
      const kept = [band, low].map((state) =>
        state.where(state.abs().gt(FAINTEST).and(slope.gt(0)), 0),
      );
      const vectors = transpose([slope, damping, ...kept]);
      strips().forEach((strip, lane) => vectors[lane].store(strip, place));
    },
  };
}

/** Filters the lanes' rows in place. */
function filter(place: number, frames: I32): void {
  const groups = range(LANES / 4).map((group) => ({
    ...filters(4 * group, place),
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

/** Adds a row to a strip's left and right sum, by its gains, and moves those on. */
function add(first: I32, strip: I32, frames: I32): void {
  const row = i32.variable(first);
  const sum = i32.variable(i32.load(strip, SUM));
  const remaining = i32.load(strip, RAMP);
  const ramp = remaining.where(remaining.lt(frames), frames);
  const last = f32x4.from(i32x4.splat(ramp));
  const gains = f32x4.load(strip, GAINS);
  const targets = gains.shuffle([2, 3, 2, 3]);
  const slopes = targets.sub(gains).div(f32x4.from(i32x4.splat(remaining)).max(1));
  const goesOn = f32x4.from(i32x4.splat(remaining)).gt(last);
  const reached = gains.add(slopes.mul(last)).where(goesOn, targets);
  const sideOf = (pair: F32x4, side: number): F32x4 => pair.shuffle([side, side, side, side]);
  const [left, right] = [0, 1].map((side) => sideOf(gains, side));
  const [leftStep, rightStep] = [0, 1].map((side) => sideOf(slopes, side));
  reached.store(strip, GAINS);
  remaining.sub(ramp).store(strip, RAMP);
  const end = first.add(frames.shiftLeft(2));
  const gainsAfter = (steps: F32x4): F32x4[] => [
    left.add(leftStep.mul(steps)),
    right.add(rightStep.mul(steps)),
  ];
  const addVector = (sides: F32x4[]): void => {
    const samples = f32x4.load(row);
    for (const [side, gain] of sides.entries()) {
      f32x4
        .load(sum, side * ROW_BYTES)
        .add(samples.mul(gain))
        .store(sum, side * ROW_BYTES);
    }
    row.increase(VECTOR);
    sum.increase(VECTOR);
  };

  // Silence fills out the last vector.
  f32x4.of(0).store(end);
  const steps = f32x4.variable(f32x4.of(1, 2, 3, 4));
  repeat(row, first.add(ramp.shiftLeft(2)), VECTOR, () => {
    addVector(gainsAfter(steps.min(last)));
    steps.increase(4);
  });
  const settled = [0, 1].map((side) => sideOf(reached, side));
  repeat(row, end, VECTOR, () => addVector(settled));
}

export default assemble({
  resampleNarrow(samples, phase, stride, count, output) {
    resampleNarrow([samples, phase, stride, count, output]);
  },

  resampleJobs(end) {
    prefetch(end);
    repeat(JOBS, end, JOB_BYTES, (job) =>
      resampleNarrow(range(JOB_BYTES / 4).map((at) => i32.load(job, at * 4))),
    );
  },

  resampleWide(samples, phase, stride, count, output, weights, taps, shift) {
    resample([samples, phase, stride, count, output], (places) =>
      weighWidely(places, weights, taps, shift),
    );
  },

  copyRow(from, to) {
    repeat(0, BLOCK_FRAMES * 4, 4 * VECTOR, (at) => {
      const [source, target] = [from.add(at), to.add(at)];
      for (const pass of range(4)) f32x4.load(source, pass * VECTOR).store(target, pass * VECTOR);
    });
  },

  highPass: (frames) => filter(HIGH_PASS, frames),
  lowPass: (frames) => filter(LOW_PASS, frames),
  add,

  /** Adds the first `count` lanes, and empties them. */
  addLanes(count, frames) {
    repeat(0, count, 1, (lane) => {
      const place = lane.shiftLeft(2).add(LANE_STRIPS);
      add(lane.mul(ROW_BYTES).add(LANE_ROWS), i32.load(place), frames);
      i32.of(0).store(place);
    });
  },
});
