import { decibelCurve, gainCurve, logarithmicCurve } from "../../../runtime-kernel/link/curves.ts";
import { shownValue } from "../../model/curves.ts";
import type { Curve, CurvePoint } from "../../model/values.ts";
import { call, type Code } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { asWritten, unless } from "../code/values.ts";

/** The bottom of Wwise's editor, which a bank stores as a gain of 0. */
const SILENCE_DECIBELS = -200;
const MOST_DIGITS = 10;

const SCALED_CURVES = { decibelCurve, gainCurve, logarithmicCurve };

export function lowerPoints(points: readonly CurvePoint[]): Kernel.CurvePoint[] {
  return points.map(({ x, y, shape }, index) =>
    shape === "linear" || index === points.length - 1 ? [x, y] : [x, y, shape],
  );
}

/**
 * The points as they were typed: each y is the shortest number from which the kernel gets back the
 * stored one. Undefined if there is none, so that reading well never changes a sample.
 */
function asTyped(
  name: keyof typeof SCALED_CURVES,
  points: readonly CurvePoint[],
  show: (y: number) => number,
): Call<Kernel.Curve> | undefined {
  const typed: CurvePoint[] = [];
  for (const point of points) {
    const y = Array.from(
      { length: MOST_DIGITS },
      (_, index) => +show(point.y).toPrecision(index + 1),
    ).find(
      (shown) =>
        Number.isFinite(shown) &&
        asWritten(SCALED_CURVES[name]([[0, asWritten(shown)]]).points[0][1]) === asWritten(point.y),
    );
    if (y === undefined) return undefined;
    typed.push({ ...point, y });
  }
  return call(name, lowerPoints(typed));
}

function decibelsOf(y: number): number {
  return Math.max(shownValue("decibels", y), SILENCE_DECIBELS);
}

export function lowerCurve({ points, scaling }: Curve): Call<Kernel.Curve> | Kernel.Curve {
  const stored = { scaling: unless(scaling, "none"), points: lowerPoints(points) };
  if (scaling === "decibels") return asTyped("decibelCurve", points, decibelsOf) ?? stored;
  if (scaling !== "log") return stored;
  return asTyped("logarithmicCurve", points, (y) => shownValue(scaling, y)) ?? stored;
}

/** A volume, stored from -1 to 0, as a curve that gives the gain. */
export function lowerGainCurve(points: readonly CurvePoint[]): Code<Kernel.Curve> {
  const gains = points.map((point) => ({ ...point, y: 1 + point.y }));
  return (
    asTyped("gainCurve", gains, (gain) => decibelsOf(gain - 1)) ?? { points: lowerPoints(gains) }
  );
}
