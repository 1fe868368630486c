import unit from "#unit/effects/pitch-shifter";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { ShiftFilterSettings, ShiftMixSettings } from "./shift.ts";

export interface PitchShifterSettings extends ShiftMixSettings, ShiftFilterSettings<"filter"> {
  /** Cents, −2400 to 2400. */
  pitch: number;
  /** Milliseconds, 10 to 400. The wet signal is late by about half of it. */
  delayTime: number;
}

/** Wwise Pitch Shifter. */
export function pitchShifter(settings: PitchShifterSettings): PluginRecord {
  return plugin(unit, settings);
}
