import unit from "#unit/sources/audio-input";
import { plugin, type PluginRecord } from "../plugin.ts";

export interface AudioInputSettings {
  /** dB, −96.3 to 0. */
  gain: number;
}

/** Wwise Audio Input: plays what the game connects to the engine, until it is stopped. */
export function audioInput(settings: AudioInputSettings): PluginRecord {
  return plugin(unit, settings);
}
