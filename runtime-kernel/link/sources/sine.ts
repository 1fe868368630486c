import unit from "#unit/sources/sine";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface SineSettings {
  /** Hz, 20 to 20000. */
  frequency: number;
  /** dB, −96.3 to 0. */
  gain: number;
  /** It is for the subwoofer alone, and this is its gain in surround. */
  lfeOnlyGain?: number;
  /** Seconds, 0.001 to 3600. */
  duration: number;
}

/** Wwise Sine. */
export function sine(settings: SineSettings): PluginRecord {
  return plugin(unit, settings);
}
