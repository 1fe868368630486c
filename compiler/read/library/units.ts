import type { Curve, CurvePoint, Randomised, Range } from "../../model/values.ts";
import type { Points } from "./schema/values.ts";

const SCALINGS = { 0: "none", 2: "decibels", 3: "log", 4: "decibelsToLinear" } as const;

export function curveOf(json: { scaling: keyof typeof SCALINGS; points: Points }): Curve {
  const points = json.points.map(({ x, value, interpolation }): CurvePoint => ({
    x,
    y: value,
    shape: interpolation,
  }));
  return { scaling: SCALINGS[json.scaling], points };
}

export function randomised(value: number, range?: Range, divisor = 1): Randomised {
  const random = range && { min: range.min / divisor, max: range.max / divisor };
  return random ? { value: value / divisor, random } : { value: value / divisor };
}

/** From milliseconds. */
export function seconds(value: number, range?: Range): Randomised {
  return randomised(value, range, 1000);
}
