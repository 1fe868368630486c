import type { Curve, CurvePoint } from "./syncs/rtpc.ts";

// Wwise interpolates a curve in one scale and shows it in another. These take the values shown.

/** Banks store 32-bit floats. */
function converted(points: readonly CurvePoint[], store: (y: number) => number): CurvePoint[] {
  return points.map(([x, y, ...shape]) => [x, Math.fround(store(y)), ...shape]);
}

/** From -1 at silence, through 0 at 0 dB, toward 1. */
function scaledLevel(decibels: number): number {
  return Math.fround(Math.sign(decibels) * (1 - 10 ** (-Math.abs(decibels) / 20)));
}

/** A level, with each y in dB. -200 is silence. */
export function decibelCurve(points: readonly CurvePoint[]): Curve {
  return { scaling: "decibels", points: converted(points, scaledLevel) };
}

/** A factor of at most 1, with each y in dB. */
export function gainCurve(points: readonly CurvePoint[]): Curve {
  return { points: converted(points, (decibels) => 1 + scaledLevel(decibels)) };
}

/** A value that moves by ratios, such as a frequency. */
export function logarithmicCurve(points: readonly CurvePoint[]): Curve {
  return { scaling: "log", points: converted(points, Math.log10) };
}
