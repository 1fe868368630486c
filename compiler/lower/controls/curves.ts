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
