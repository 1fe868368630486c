import type { Curve, CurveShape, SyncPoint } from "../../../../compiler/model/values.ts";
import { type Bytes, f32, list, u16, u32, u8 } from "../bytes.ts";
import type { CurveSpec, Point } from "../spec/common.ts";

const SHAPES: CurveShape[] = [
  "log3",
  "sine",
  "log1",
  "invertedS",
  "linear",
  "sCurve",
  "exp1",
  "reciprocalSine",
  "exp3",
  "constant",
];
const SYNC_POINTS: SyncPoint[] = [
  "immediate",
  "nextGrid",
  "nextBar",
  "nextBeat",
  "nextCue",
  "nextCustomCue",
  "entryCue",
  "exitCue",
  "never",
  "lastExitPosition",
];
const SCALINGS = { none: 0, decibels: 2, log: 3, decibelsToLinear: 4 };

/** The stored number of a choice. Tests are not type-checked, so a misspelt one must throw. */
export function choice<Name>(names: readonly Name[], name: Name): number {
  const index = names.indexOf(name);
  if (index < 0) throw new Error(`"${name}" is not one of: ${names.join(", ")}.`);
  return index;
}

export const shapeId = (shape: CurveShape = "linear"): number => choice(SHAPES, shape);
export const syncPointId = (point: SyncPoint): number => choice(SYNC_POINTS, point);

export const isLevel = (property: string | number): boolean =>
  /volume$|^makeUpGain$/i.test(String(property));

function stored(y: number, scaling: Curve["scaling"]): number {
  if (scaling === "decibels") return y <= 0 ? 10 ** (y / 20) - 1 : 1 - 10 ** (-y / 20);
  if (scaling === "log") return Math.log10(y);
  return scaling === "decibelsToLinear" ? 20 * Math.log10(y) : y;
}

export function points(
  count: (length: number) => Bytes,
  given: Point[],
  scaling: Curve["scaling"] = "none",
): Bytes {
  return list(count, given, ([x, y, shape]) => [f32(x, stored(y, scaling)), u32(shapeId(shape))]);
}

/** A scaling and its points. The property that the curve drives decides the default scaling. */
export function curve(given: Point[] | CurveSpec, property: string | number): Bytes {
  const spec: CurveSpec = Array.isArray(given) ? { points: given } : given;
  const scaling = spec.scaling ?? (isLevel(property) ? "decibels" : "none");
  return [u8(SCALINGS[scaling]), points(u16, spec.points, scaling)];
}
