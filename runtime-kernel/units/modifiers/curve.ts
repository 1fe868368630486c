import { shaped } from "../../engine/index.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";

/** Outside its points a curve holds its end value. */
export function curveAt({ points, scaling }: Curve, x: number): number {
  let index = 0;
  while (index + 1 < points.length && points[index + 1][0] <= x) index++;
  const left = points[index];
  const right = points[index + 1];
  let y = left[1];
  if (right && x > left[0])
    y += (right[1] - y) * shaped(left[2], (x - left[0]) / (right[0] - left[0]));

  if (scaling === "decibels") {
    // The floor keeps silence a finite level, so that it can be summed.
    return -Math.sign(y) * 20 * Math.log10(Math.max(1 - Math.abs(y), 1e-20));
  }
  return scaling ? 10 ** (scaling === "log" ? y : y / 20) : y;
}
