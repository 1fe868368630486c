import unit from "#unit/effects/matrix-reverb";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { LfeSetting } from "./surround.ts";

export interface MatrixReverbSettings extends LfeSetting {
  /** Seconds for the lows to fall by 60 dB, 0.1 to 10. */
  reverbTime: number;
  /** How many times as fast the highest frequencies fall, 0.5 to 10. */
  hfRatio: number;
  /** 4, 8, 12 or 16. */
  delayCount: number;
  /** dB, −96.3 to 0. */
  dryLevel: number;
  /** dB, −96.3 to 0. */
  wetLevel: number;
  /** Seconds, 0 to 1. */
  preDelay: number;
  /** Milliseconds, 1 to 35, in place of the standard lengths. */
  delays?: number[];
}

/** Wwise Matrix Reverb. */
export function matrixReverb(settings: MatrixReverbSettings): PluginRecord {
  return plugin(unit, settings);
}
