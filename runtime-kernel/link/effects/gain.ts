import unit from "#unit/effects/gain";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface GainSettings {
  /** dB, −96.3 to 24. */
  gain: number;
  /** In its place for the LFE: 0 by default. */
  lfeGain?: number;
}

/** Wwise Gain. */
export function gain(settings: GainSettings): PluginRecord {
  return plugin(unit, settings);
}
