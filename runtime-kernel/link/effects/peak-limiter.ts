import unit from "#unit/effects/peak-limiter";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { LfeSetting } from "./surround.ts";

export interface PeakLimiterSettings extends LfeSetting {
  /** Peak level in dB, −96.3 to 0. */
  threshold: number;
  /** 1 to 50. */
  ratio: number;
  /** Seconds by which the sound is delayed, 0.001 to 0.02. */
  lookAhead: number;
  /** Seconds for a cut to go from 90% back to 10%, 0.001 to 0.5. */
  release: number;
  /** dB, −24 to 24. */
  outputGain: number;
  /** Both channels take one gain, from the louder. */
  channelLink: boolean;
}

/** Wwise Peak Limiter: keeps 1 / ratio of each peak's excess, and sees it coming. */
export function peakLimiter(settings: PeakLimiterSettings): PluginRecord {
  return plugin(unit, settings);
}
