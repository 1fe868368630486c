import unit from "#unit/spatial/cone";
import type { Modifier } from "../records.ts";
import type { Shaper } from "./attenuation.ts";

/** Angles are full angles in degrees. The level and filters are those outside the outer angle. */
export interface ConeSettings {
  readonly coneInner: number;
  readonly coneOuter: number;
  readonly coneVolume?: number;
  readonly coneLowPass?: number;
  readonly coneHighPass?: number;
  readonly modifiers?: readonly Modifier[];
}

export function cone(settings: ConeSettings): Shaper {
  return { unit, ...settings };
}
