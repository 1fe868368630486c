import type { Curve } from "../../model/values.ts";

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
