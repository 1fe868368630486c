import type { BandType } from "./band.ts";
import type { LfeSetting } from "./surround.ts";

/** What Harmonizer and Pitch Shifter share. */
export interface ShiftMixSettings extends LfeSetting {
  /** Both wet sides hear the mean of the two for "center", and the left one for "left". */
  input: "all" | "center" | "stereo" | "threeChannels" | "quad" | "fiveChannels" | "left";
  /** dB, −96 to 24. */
  dryLevel: number;
  /** dB, −96 to 24. */
  wetLevel: number;
  /** Delays the dry signal to meet the wet one. */
  delayDry: boolean;
}

interface Filter {
  /** Absent is "none". */
  Type: "none" | BandType;
  /** dB, −24 to 24, for shelves and peaking. */
  Gain: number;
  /** Hz, 20 to 20000. */
  Frequency: number;
  /** 0.1 to 20. */
  Q: number;
}

/** A filter on the wet signal as flat keys: one named `filter` has `filterType` and so on. */
export type ShiftFilterSettings<Name extends string> = {
  [Key in keyof Filter as `${Name}${Key}`]?: Filter[Key];
};
