import type { ParameterRamp } from "../../link/syncs/ramped-parameter.ts";

/** A filter covers 99.5% of the way in its time, which is this many time constants. @inferred */
const TIME_CONSTANTS = Math.log(200);

/** A filter only approaches its target, so it lands once this close, relative to the target. */
const SETTLED = 1e-6;

/** Where a ramped parameter is `seconds` later. It returns `target` itself once it has arrived. */
export function rampStep(
  ramp: ParameterRamp,
  value: number,
  target: number,
  seconds: number,
): number {
  const gap = target - value;
  const amount = gap > 0 ? ramp.up : ramp.down;
  if (!(amount > 0)) return target;
  if (ramp.type === "slew") {
    const step = amount * seconds;
    return Math.abs(gap) <= step ? target : value + Math.sign(gap) * step;
  }
  const left = gap * Math.exp((-TIME_CONSTANTS * seconds) / amount);
  return Math.abs(left) <= SETTLED * Math.max(Math.abs(target), 1) ? target : target - left;
}
