import unit from "#unit/sources/wind";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { AirPlace, AirSettings, Automated, Deflector } from "./air.ts";

/**
 * `speed` is in cents. `direction` is where it blows from, in degrees clockwise from the front.
 * `variability` is the size of its gusts and `gustiness` how often they come, each from 0 to 1.
 */
export interface WindSettings
  extends AirSettings, Automated<"direction" | "variability" | "gustiness"> {
  /** The scene's size, 1 to 100, in the unit of `minDistance`. */
  maxDistance: number;
  deflectors: readonly (Deflector & AirPlace)[];
}

/** SoundSeed Air Wind. */
export function wind(settings: WindSettings): PluginRecord {
  return plugin(unit, settings);
}
