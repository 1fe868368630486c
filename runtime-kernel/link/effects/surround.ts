// Settings that are heard only where an effect has more than two channels.

export interface LfeSetting {
  /** True by default. */
  processLfe?: boolean;
}

export interface CentreAndLfeSettings extends LfeSetting {
  /** True by default. */
  processCenter?: boolean;
}

/** All are dB, −96.3 to 0: 0 by default, but −96.3 for the LFE's. */
export interface ReverbLevels {
  centerInputLevel?: number;
  lfeInputLevel?: number;
  rearLevel?: number;
  centerLevel?: number;
  lfeLevel?: number;
}

/** What each means where it is left out. */
export const SURROUND_DEFAULTS = {
  processLfe: true,
  processCenter: true,
  lfeGain: 0,
  centerInputLevel: 0,
  lfeInputLevel: -96.3,
  rearLevel: 0,
  centerLevel: 0,
  lfeLevel: -96.3,
  rearDelay: 0,
  earlyRearDelay: 0,
  frontRearBalance: -100,
};
