import type { RtpcSettings } from "../../link/syncs/rtpc.ts";

/** Joins what a curve or a state gives to a property's value so far. */
export function accumulate(how: RtpcSettings["accumulation"], value: number, y: number): number {
  if (!how) return value + y;
  if (how === "replace") return y;
  return how === "multiply" ? value * y : Math.max(value, y);
}
