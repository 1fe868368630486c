import type { Curve, CurvePoint, CurveShape } from "../../../model/values.ts";
import { CURVE_SHAPES } from "../codes/timing.ts";
import { choose, type Cursor } from "../cursor.ts";

const SCALINGS = ["none", undefined, "decibels", "log", "decibelsToLinear"] as const;

export function curveShape(code: number): CurveShape {
  return choose(CURVE_SHAPES, code, "curve shape");
}

export function readPoints(cursor: Cursor, count: number): CurvePoint[] {
  return cursor.list(count, () => ({
    x: cursor.f32(),
    y: cursor.f32(),
    shape: curveShape(cursor.u32()),
  }));
}

export function readCurve(cursor: Cursor): Curve {
  return {
    scaling: choose(SCALINGS, cursor.u8(), "curve scaling"),
    points: readPoints(cursor, cursor.u16()),
  };
}
