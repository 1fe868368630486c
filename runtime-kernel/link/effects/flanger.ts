import unit from "#unit/effects/flanger";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { LfoSettings } from "./lfo.ts";
import type { CentreAndLfeSettings } from "./surround.ts";

export interface FlangerSettings extends CentreAndLfeSettings, LfoSettings {
  /** Milliseconds, 0.2 to 100. It swings by `depth` percent either way. */
  delay: number;
  /** The gain of what enters the delay, 0 to 1. */
  blend: number;
  /** The gain of what leaves the delay, −1 to 1. */
  feedForward: number;
  /** −1 to 1. */
  feedback: number;
  /** dB, −24 to 24. */
  outputGain: number;
  /** Percent wet, 0 to 100. */
  wetDryMix: number;
  lfoOn: boolean;
}

/** Wwise Flanger: a comb filter whose delay an oscillator moves. */
export function flanger(settings: FlangerSettings): PluginRecord {
  return plugin(unit, settings);
}
