import type { DistortionType } from "../../link/effects/guitar-distortion.ts";
import { OVERSAMPLING } from "./oversampler.ts";

/** Overdrive is straight up to its knee, then a parabola that levels off at the limit. */
const OVERDRIVE_SLOPE = 1.3;
const KNEE = 0.3;
const KNEE_WIDTH = 0.4;
const LIMIT = 0.5;
/** Heavy is 1 − e^(−10x) on each side. */
const HEAVY_SLOPE = 10;
/** Samples closer than this would leave only rounding error between their areas. */
const LEAST_STEP = 1e-5;

function curve(type: DistortionType, x: number, fuzzFloor: number): number {
  const size = Math.abs(x);
  if (type === "heavy") return Math.sign(x) * (1 - Math.exp(-HEAVY_SLOPE * size));
  if (type === "overdrive") {
    const curved = Math.min(OVERDRIVE_SLOPE * size, KNEE + KNEE_WIDTH);
    const over = Math.max(0, curved - KNEE);
    return Math.sign(x) * (curved - (over * over) / (2 * KNEE_WIDTH));
  }
  if (type === "fuzz" && x < 0) return fuzzFloor * (Math.exp(x / fuzzFloor) - 1);
  return Math.sign(x) * Math.min(size, LIMIT);
}

/**
 * The area under `curve` from 0 to `x`. Its slope between two samples is the curve's mean between
 * them, which aliases far less than the curve's value at each.
 */
function curveArea(type: DistortionType, x: number, fuzzFloor: number): number {
  const size = Math.abs(x);
  if (type === "heavy") return size + Math.exp(-HEAVY_SLOPE * size) / HEAVY_SLOPE - 1 / HEAVY_SLOPE;
  if (type === "overdrive") {
    const driven = OVERDRIVE_SLOPE * size;
    const curved = Math.min(driven, KNEE + KNEE_WIDTH);
    const over = Math.max(0, curved - KNEE);
    const rounding = (over * over * over) / (6 * KNEE_WIDTH);
    return ((curved * curved) / 2 - rounding + LIMIT * (driven - curved)) / OVERDRIVE_SLOPE;
  }
  if (type === "fuzz" && x < 0)
    return fuzzFloor * (size + fuzzFloor * (Math.exp(x / fuzzFloor) - 1));
  return size < LIMIT ? (x * x) / 2 : LIMIT * (size - LIMIT / 2);
}

/** The controls of a shaper, which hold for one frame. */
export interface Shaping {
  drive: number;
  fuzzFloor: number;
}

/**
 * Adds `share` of one oversampled frame, shaped, to `output`. `input` holds the sample before the
 * frame, then the frame.
 */
export function addShaped(
  type: DistortionType,
  shaping: Shaping,
  share: number,
  input: Float64Array,
  output: Float64Array,
): void {
  if (type === "none") {
    for (let i = 0; i < OVERSAMPLING; i++) output[i] += share * input[i + 1];
    return;
  }
  const { drive, fuzzFloor } = shaping;
  let last = drive * input[0];
  let lastArea = curveArea(type, last, fuzzFloor);
  for (let i = 0; i < OVERSAMPLING; i++) {
    const x = drive * input[i + 1];
    const area = curveArea(type, x, fuzzFloor);
    if (Math.abs(x - last) > LEAST_STEP) output[i] += (share * (area - lastArea)) / (x - last);
    else output[i] += share * curve(type, (x + last) / 2, fuzzFloor);
    last = x;
    lastArea = area;
  }
}

/** Up to 1, `amount` raises a floor from −1 to 0. From there to 2 it flips the negative half. */
export function rectify(x: number, amount: number): number {
  if (amount === 0 || x >= 0) return x;
  return amount <= 1 ? Math.max(x, amount - 1) : x * (1 - amount);
}
