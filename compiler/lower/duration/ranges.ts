import type { Mixable } from "../../model/nodes.ts";
import { storedValue, type Property } from "../../model/properties.ts";
import type { Curve, Randomised, Range, Rtpc } from "../../model/values.ts";
import { highestOf } from "./curves.ts";

export function rangeOfDraw({ value, random = { min: 0, max: 0 } }: Randomised): Range {
  return hull([value + random.min, value + random.max]);
}

/** The most times that something is played; Infinity for an endless loop. */
export function mostPasses(loops: Randomised): number {
  return loops.value ? Math.max(Math.round(rangeOfDraw(loops).max), 1) : Infinity;
}

function hull(values: readonly number[]): Range {
  return { min: Math.min(...values), max: Math.max(...values) };
}

function sum(a: Range, b: Range): Range {
  return { min: a.min + b.min, max: a.max + b.max };
}

function product(a: Range, b: Range): Range {
  return hull([a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max]);
}

function rangeOfCurve(curve: Curve): Range {
  const lowest = curve.points.reduce((low, point) => (point.y < low.y ? point : low));
  return { min: highestOf({ ...curve, points: [lowest] }), max: highestOf(curve) };
}

/** What RTPCs can make of `base`, with `offsets` added before or after any that multiply. */
export function rangeThrough(
  rtpcs: readonly Rtpc[],
  property: Property,
  base = 0,
  offsets = hull([0]),
): Range {
  const curves = (...accumulations: Rtpc["accumulation"][]): Range[] =>
    rtpcs
      .filter((rtpc) => rtpc.property === property && accumulations.includes(rtpc.accumulation))
      .filter(({ curve }) => curve.points.length)
      .map(({ curve }) => rangeOfCurve(curve));

  const replacing = curves("replace").flatMap(({ min, max }) => [min, max]);
  const added = curves("add", "filter").reduce(sum, hull(replacing.length ? replacing : [base]));
  const max = Math.max(added.max, ...curves("max", "or").map((range) => range.max));
  const factors = curves("multiply");
  const before = factors.reduce(product, sum({ ...added, max }, offsets));
  const after = sum(factors.reduce(product, { ...added, max }), offsets);
  return hull([before.min, before.max, after.min, after.max]);
}

/** All that an object's own RTPCs, states and randomiser can make of one of its properties. */
export function rangeOf(
  owner: Mixable,
  property: Property,
  base = storedValue(owner, property),
): Range {
  // A group can be in a state that changes nothing.
  const offsets = owner.states
    .map(({ states }) => hull([0, ...states.map(({ values }) => values[property] ?? 0)]))
    .reduce(sum, rangeOfDraw({ value: 0, random: owner.randomisers[property] }));
  return rangeThrough(owner.rtpcs, property, base, offsets);
}
