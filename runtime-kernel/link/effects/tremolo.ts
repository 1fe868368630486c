import unit from "#unit/effects/tremolo";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { LfoSettings } from "./lfo.ts";
import type { CentreAndLfeSettings } from "./surround.ts";

export interface TremoloSettings extends CentreAndLfeSettings, LfoSettings {
  /** dB, −24 to 24. */
  outputGain: number;
}

/** Wwise Tremolo: a gain that swings between 1 − depth and 1. */
export function tremolo(settings: TremoloSettings): PluginRecord {
  return plugin(unit, settings);
}
