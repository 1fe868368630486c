import unit from "#unit/effects/convolution-reverb";
import type { PluginRecord } from "../plugin.ts";
import { rehearsed } from "./rehearsed.ts";
import type { ReverbLevels } from "./surround.ts";

export interface ConvolutionReverbSettings extends ReverbLevels {
  /** A filter works channel by channel, and ignores the spreads and the front level. */
  mode: "reverb" | "filter";
  /** Milliseconds, 0 to 1000. */
  preDelay: number;
  /** Milliseconds, 0 to 200. */
  rearDelay?: number;
  /** Degrees: at 0 both sides of the response hear the same input, and at 180 each its own. */
  inputSpread: number;
  /** Degrees: at 0 the wet sides are the same, and at 180 apart. */
  outputSpread: number;
  /** dB, −96.3 to 0. Adds to the wet level. */
  frontLevel: number;
  /** dB, −96.3 to 24. */
  dryLevel: number;
  /** dB, −96.3 to 24. */
  wetLevel: number;
}

/** Wwise Convolution Reverb. Without an impulse response it passes its input unchanged. */
export function convolutionReverb(settings: ConvolutionReverbSettings): PluginRecord {
  return rehearsed(unit, settings);
}
