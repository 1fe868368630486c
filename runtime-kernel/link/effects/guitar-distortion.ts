import unit from "#unit/effects/guitar-distortion";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { BandSettings } from "./band.ts";

export type DistortionType = "none" | "overdrive" | "heavy" | "fuzz" | "clip";

/** A band's gain is −48 to 48 dB, and its Q 0.1 to 20. */
export interface GuitarDistortionSettings extends BandSettings<`${"pre" | "post"}${1 | 2 | 3}`> {
  type: DistortionType;
  /** Percent, 0 to 100. */
  drive: number;
  /** Percent, 0 to 100. Only fuzz uses it. */
  tone: number;
  /** Percent: 50 removes the negative half of the wave, and 100 flips it. */
  rectification: number;
  /** dB, −24 to 24. */
  outputGain: number;
  /** Percent wet, 0 to 100. */
  wetDryMix: number;
}

/** Wwise Guitar Distortion: a wave shaper with three filters before it and three after. */
export function guitarDistortion(settings: GuitarDistortionSettings): PluginRecord {
  return plugin(unit, settings);
}
