// `Loops.mix` and `engine/filter.ts`. Being no module of its own, it has no default.
import {
  doWhile,
  f32x4,
  i32,
  i32x4,
  repeat,
  repeatUnrolled,
  transpose,
} from "../../../build/simd/index.ts";
import type { F32x4, I32 } from "../../../build/simd/index.ts";
import { GAINS, HIGH_PASS, LANE_FRAME_BYTES, LANES, LOW_PASS, PHASE, RAMP } from "./layout.ts";
import { ROW_BYTES, SAMPLES, STRIDE, SUM_ROWS, VECTOR } from "./layout.ts";
import { places, range, totals, weighNarrowly } from "./resampling.simd.ts";

/** A filter's tail becomes zero below this, before it goes denormal. */
const FAINTEST = 1e-20;
/** Far below the slope of the lowest cutoff. */
const FLATTEST = 1e-6;
const FRAMES_IN_A_PASS = 4;

/** The vector at one place in each lane's strip, as four vectors of lanes. */
function loadLanes(strips: I32[], place: number): F32x4[] {
  return transpose(strips.map((strip) => f32x4.load(strip, place)));
}

function storeLanes(strips: I32[], place: number, vectors: F32x4[]): void {
  transpose(vectors).forEach((vector, lane) => vector.store(strips[lane], place));
}

/**
 * One filter of each lane. It holds the band-pass state times the slope, which saves two operations. A
 * low-pass filter puts out twice its level, which the gains take back.
 */
function filterOf(strips: I32[], place: number) {
  const [ownSlope, damping, firstBand, firstLow] = loadLanes(strips, place);
  // An idle lane has none.
  const slope = ownSlope.max(FLATTEST);
  const feedback = slope.add(damping);
  const scale = f32x4.of(1).div(slope.mul(feedback).add(1));
  const riseFromGap = slope.mul(slope).mul(scale).mul(2);
  const riseKept = scale.mul(2).sub(1);
  const highFromRise = place === HIGH_PASS && feedback.mul(scale).div(slope);
  const [rise, low] = [firstBand.mul(slope), firstLow].map((state) => f32x4.variable(state));
  return {
    next(input: F32x4): F32x4 {
      const gap = input.sub(low);
      const halfway = low.add(rise);
      const high = highFromRise && gap.mul(scale).sub(rise.mul(highFromRise));
      rise.set(riseKept.mul(rise).add(riseFromGap.mul(gap)));
      const next = halfway.add(rise);
      const output = high || low.add(next);
      low.set(next);
      return output;
    },
    save(): void {
      const kept = [rise.div(slope), low].map((state) => state.where(state.abs().gt(FAINTEST), 0));
      storeLanes(strips, place, [ownSlope, damping, ...kept]);
    },
  };
}

/**
 * The lanes' gains, for as many of the frames `left` as none of their ramps ends within. The strips
 * are moved on to the end of those.
 */
function straightGains(strips: I32[], left: I32) {
  const [leftGain, rightGain, ...targets] = loadLanes(strips, GAINS);
  const remaining = loadLanes(strips, RAMP)[0].as("i32x4");
  const ramps = remaining.gt(0);
  const lengths = remaining.where(ramps, i32x4.splat(left)).min(i32x4.splat(left));
  const halves = lengths.min(lengths.shuffle([2, 3, 0, 1]));
  const length = halves.min(halves.shuffle([1, 0, 3, 2]));
  const after = remaining.sub(length).max(0);
  const share = f32x4.of(1).div(f32x4.from(remaining).max(1));
  const from = [leftGain, rightGain].map((gain, side) =>
    gain.where(ramps.as("f32x4"), targets[side]),
  );
  const steps = from.map((gain, side) => targets[side].sub(gain).mul(share));
  const reached = steps.map((step, side) => targets[side].sub(step.mul(f32x4.from(after))));
  storeLanes(strips, GAINS, [...reached, ...targets]);
  strips.forEach((strip, lane) => after.lane(lane).store(strip, RAMP));
  return { frames: length.lane(0), from, steps };
}

/**
 * Resamples a batch's lanes, takes them through the filters at some places, and adds them to a sum's
 * vectors. One loop does it all, so the resampling fills the filters' waits for their feedback.
 */
export function mixBatch(filterPlaces: number[], batch: I32, sum: I32, frames: I32): void {
  const strips = range(LANES).map((lane) => i32.load(batch, 4 * lane));
  f32x4.of(0).store(batch);
  const readers = strips.map((strip) =>
    places(i32.load(strip, SAMPLES), i32.load(strip, PHASE), i32.load(strip, STRIDE)),
  );
  const filters = filterPlaces.map((place) => filterOf(strips, place));
  const level = filterPlaces.includes(LOW_PASS) ? 0.5 : 1;
  const start = i32.variable(sum);
  const left = i32.variable(frames);
  doWhile(() => {
    const straight = straightGains(strips, left);
    const gains = straight.from.map((gain) => f32x4.variable(gain.mul(level)));
    const steps = straight.steps.map((step) => step.mul(level));
    const end = start.add(straight.frames.mul(LANE_FRAME_BYTES));
    repeatUnrolled(start, end, LANE_FRAME_BYTES, FRAMES_IN_A_PASS, (at, offset) => {
      const resampled = totals(readers.map((next) => weighNarrowly(next())));
      const samples = filters.reduce((input, filter) => filter.next(input), resampled);
      for (const [side, gain] of gains.entries()) {
        gain.increase(steps[side]);
        const place = offset + side * VECTOR;
        f32x4.load(at, place).add(samples.mul(gain)).store(at, place);
      }
    });
    start.set(end);
    left.set(left.sub(straight.frames));
    return left.gt(0);
  });
  for (const filter of filters) filter.save();
}

/** Adds the lanes of some frames of a sum to its rows, and clears them. */
export function foldLanes(sum: I32, start: I32, end: I32): void {
  repeat(start.and(-4), end, 4, (frame) => {
    const lanes = sum.add(frame.mul(LANE_FRAME_BYTES));
    const rows = sum.add(frame.shiftLeft(2));
    for (const side of range(2)) {
      const offsets = range(4).map((at) => at * LANE_FRAME_BYTES + side * VECTOR);
      const row = SUM_ROWS + side * ROW_BYTES;
      const total = totals(offsets.map((offset) => f32x4.load(lanes, offset)));
      total.add(f32x4.load(rows, row)).store(rows, row);
      for (const offset of offsets) f32x4.of(0).store(lanes, offset);
    }
  });
}

/** Adds a row to a left and a right row, by a strip's gains, and moves those on. */
export function addRow(first: I32, strip: I32, sumRows: I32, frames: I32): void {
  const row = i32.variable(first);
  const sum = i32.variable(sumRows);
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
