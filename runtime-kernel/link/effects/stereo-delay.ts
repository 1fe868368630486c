import unit from "#unit/effects/stereo-delay";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { BandType } from "./band.ts";

/** What a line is fed. The centre is the mean of both channels. */
export type StereoDelayInput = "side" | "center" | "sideAndCenter" | "none";

export interface StereoDelaySettings {
  leftInput: StereoDelayInput;
  /** Seconds, 0.03 to 2. */
  leftTime: number;
  /** dB, −48 to 0. */
  leftFeedback: number;
  /** From the left line into the right: dB, −48 to 0. */
  leftCrossfeed: number;
  rightInput: StereoDelayInput;
  rightTime: number;
  rightFeedback: number;
  rightCrossfeed: number;
  filterType: BandType | "none";
  /** dB, −24 to 24. */
  filterGain?: number;
  /** Hz, 20 to 20000. */
  filterFrequency?: number;
  /** 0.1 to 20. */
  filterQ?: number;
  /** dB, −96 (off) to 24. */
  dryLevel: number;
  /** dB, −96 (off) to 24. */
  wetLevel: number;
  /** Where the echoes are in surround: from −100, the front and the default, to 100. */
  frontRearBalance?: number;
  feedbackOn: boolean;
  crossfeedOn: boolean;
}

/** Wwise Stereo Delay: two echo lines that can feed each other, and a filter after them. */
export function stereoDelay(settings: StereoDelaySettings): PluginRecord {
  return plugin(unit, settings);
}
