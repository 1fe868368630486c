import type { Randomised } from "./records.ts";

// Words for the numbers that records use in a special sense.

/** For `loops`. */
export const endless = 0;
/** For `instanceLimit`. */
export const unlimited = 0;
/** For an end of a music transition. */
export const noMusic = 0;
/** For a switch that curves and states can work, and that is therefore a number. */
export const on = 1;
export const off = 0;

/** A value, to which each use adds an offset drawn from a range. */
export function randomised(value: number, offset: { min: number; max: number }): Randomised {
  return [value, offset.min, offset.max];
}
