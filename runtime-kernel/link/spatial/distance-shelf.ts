import unit from "#unit/shelf/distance";
import type { Curve } from "../syncs/rtpc.ts";
import type { Shaper } from "./attenuation.ts";

/** The dual-shelf filter's gain over distance. */
export function distanceShelf(curve: Curve): Shaper {
  const shaper = { unit, curve };
  return shaper;
}
