import unit from "#unit/sources/silence";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface SilenceSettings {
  /** Seconds, 0.001 to 3600. */
  duration: number;
  /** Seconds, −3600 to 0: each pass adds a time drawn between this and `randomMax`. */
  randomMin: number;
  /** Seconds, 0 to 3600. */
  randomMax: number;
}

/** Wwise Silence. Pitch does not change its length. */
export function silence(settings: SilenceSettings): PluginRecord {
  return plugin(unit, settings);
}
