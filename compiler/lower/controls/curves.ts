import type { Curve, CurvePoint } from "../../model/values.ts";
import { unless, type Code, type Fields } from "../code.ts";

export function lowerPoints(points: readonly CurvePoint[]): Code {
  return points.map(({ x, y, shape }, index) =>
    shape === "linear" || index === points.length - 1 ? [x, y] : [x, y, shape],
  );
}

/** The fields of the kernel's `Curve`. */
export function lowerCurve({ points, scaling }: Curve): Fields {
  return { scaling: unless(scaling, "none"), points: lowerPoints(points) };
}

const SCALINGS: Record<Curve["scaling"], (y: number) => number> = {
  none: (y) => y,
  decibels: (y) => -Math.sign(y) * 20 * Math.log10(Math.max(1 - Math.abs(y), 1e-20)),
  log: (y) => 10 ** y,
  decibelsToLinear: (y) => 10 ** (y / 20),
};

/** The most that a curve can give. No shape overshoots its points, and every scaling rises. */
export function highestOf({ points, scaling }: Curve): number {
  return Math.max(...points.map(({ y }) => SCALINGS[scaling](y)));
}
