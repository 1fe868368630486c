import { areaBeyond, lookUp, SINC_REACH, sincTable } from "./sinc.ts";

// What low-pass filtering changes around a unit jump, and around a unit change of slope.
const JUMP = /* @__PURE__ */ areaBeyond(/* @__PURE__ */ sincTable());
const CORNER = /* @__PURE__ */ areaBeyond(JUMP);

/** In the order in which `waveAt` and Wwise number them. */
export const WAVEFORMS = ["sine", "triangle", "square", "saw"];
const TRIANGLE = 1;
const SQUARE = 2;

/**
 * One band-limited sample of a sine (0), triangle (1), square (2) or rising saw (3). `phase` is in
 * cycles, `step` in cycles a frame, and `width` is the square's high fraction. Corrections are worked
 * out from the phase alone, so there is no latency, and frequency may move freely.
 */
export function waveAt(shape: number, phase: number, step: number, width: number): number {
  if (step >= 0.5) return shape === SQUARE ? 2 * width - 1 : 0;
  if (shape === 0) return Math.sin(2 * Math.PI * phase);
  if (shape === SQUARE) return saw(phase - width, step) - saw(phase, step) + 2 * width - 1;
  if (shape !== TRIANGLE) return saw(phase + 0.5, step);
  const fromTrough = fraction(phase + 0.25);
  const rounding = corners(fromTrough, step) - corners(fromTrough - 0.5, step);
  return 1 - 4 * Math.abs(fromTrough - 0.5) + 8 * step * rounding;
}

export function fraction(phase: number): number {
  return phase - Math.floor(phase);
}

function saw(unwrapped: number, step: number): number {
  const phase = fraction(unwrapped);
  const reach = SINC_REACH * step;
  let value = 2 * phase - 1;
  for (let past = phase; past < reach; past++) value += 2 * lookUp(JUMP, past / step);
  for (let ahead = 1 - phase; ahead < reach; ahead++) value -= 2 * lookUp(JUMP, ahead / step);
  return value;
}

function corners(phase: number, step: number): number {
  const reach = SINC_REACH * step;
  let sum = 0;
  for (let offset = phase - Math.floor(phase + reach); offset < reach; offset++) {
    sum += lookUp(CORNER, offset / step);
  }
  return sum;
}
