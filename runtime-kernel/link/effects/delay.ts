import unit from "#unit/effects/delay";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { LfeSetting } from "./surround.ts";

export interface DelaySettings extends LfeSetting {
  /** Seconds, 0.001 to 1. */
  time: number;
  /** Percent, 0 to 100. */
  feedback: number;
  /** Percent wet, 0 to 100. */
  wetDryMix: number;
  /** dB, −96.3 to 0. */
  outputGain: number;
  feedbackOn: boolean;
}

/** Wwise Delay: one echo line for each channel. */
export function delay(settings: DelaySettings): PluginRecord {
  return plugin(unit, settings);
}
