import type { Curve, CurvePoint, CurveShape } from "../../../model/values.ts";
import { CURVE_SHAPES } from "../../bank/codes/timing.ts";
import type { Authored } from "../document/authored.ts";
import { all, first } from "../document/element.ts";

const SHAPES = new Map<string, CurveShape>([
  ["Log3", "log3"],
  ["Log2", "sine"],
  ["Log1", "log1"],
  ["InvertedSCurve", "invertedS"],
  ["Linear", "linear"],
  ["SCurve", "sCurve"],
  ["Exp1", "exp1"],
  ["Exp2", "reciprocalSine"],
  ["Exp3", "exp3"],
  ["Constant", "constant"],
]);

/** The fades of sources and clips are numbered with "constant" in the middle. */
export const SOURCE_FADES: CurveShape[] = [
  ...CURVE_SHAPES.slice(0, 5),
  "constant",
  ...CURVE_SHAPES.slice(5, 9),
];

const DECIBEL_FLAG = 2;
const LOG_FLAG = 4;

export function namedShape(owner: Authored, name: string): CurveShape {
  return SHAPES.get(name) ?? owner.refuse("curve shape", name, "which is not one of its choices");
}

/** In the units that were typed. */
export function typedPoints(curve: Authored): CurvePoint[] {
  return all(curve.element, "PointList/Point").map((point) => ({
    x: curve.numberIn(point, "XPos"),
    y: curve.numberIn(point, "YPos"),
    shape: namedShape(curve, first(point, "SegmentShape")?.text ?? "Linear"),
  }));
}

/** A level as a curve holds it, from -1 for silence through 0 for no change. */
export function scaledLevel(decibels: number): number {
  return Math.sign(decibels) * (1 - 10 ** (-Math.abs(decibels) / 20));
}

export function readCurve(curve: Authored): Curve {
  const flags = curve.number("Flags");
  const scaling = flags & DECIBEL_FLAG ? "decibels" : flags & LOG_FLAG ? "log" : "none";
  const scale = { decibels: scaledLevel, log: Math.log10, none: Number }[scaling];
  const points = typedPoints(curve).map((point) => ({ ...point, y: Math.fround(scale(point.y)) }));
  return { scaling, points };
}
