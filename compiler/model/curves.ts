import type { Curve } from "./values.ts";

/** A stored y as the designer saw it. Silence is -400 dB, as in the kernel. */
export function shownValue(scaling: Curve["scaling"], y: number): number {
  if (scaling === "log") return 10 ** y;
  if (scaling !== "decibels") return y;
  return -Math.sign(y) * 20 * Math.log10(Math.max(1 - Math.abs(y), 1e-20));
}
