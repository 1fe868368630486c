import { shownValue } from "../../model/curves.ts";
import type { Curve } from "../../model/values.ts";

/** The most that a curve can give. No shape overshoots its points, and every scaling rises. */
export function highestOf({ points, scaling }: Curve): number {
  const highest = Math.max(...points.map(({ y }) => shownValue(scaling, y)));
  return scaling === "decibelsToLinear" ? 10 ** (highest / 20) : highest;
}
