import unit from "#unit/effects/mastering-suite";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { BandSettings } from "./band.ts";

export type MasteringFilter =
  | "none"
  | "resonantLowPass"
  | "resonantHighPass"
  | "peaking"
  | "highShelf"
  | "lowShelf"
  | "onePoleLowPass"
  | "onePoleHighPass";

/** Times are in seconds, and the threshold, knee and make-up gain in dB. */
export interface CompressorBand {
  On: boolean;
  Threshold: number;
  Ratio: number;
  Attack: number;
  Release: number;
  Gain: number;
  Knee: number;
}

type CompressorBands<Name extends string> = {
  [Key in keyof CompressorBand as `${Name}${Key}`]?: CompressorBand[Key];
};

/** In dB: left, right, centre, the sides, the backs, four heights, and the LFE. */
type Volumes = Partial<Record<`volume${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12}`, number>>;

export interface MasteringSuiteSettings
  extends
    BandSettings<`eq${1 | 2 | 3 | 4 | 5 | 6}`, MasteringFilter>,
    CompressorBands<`band${1 | 2 | 3 | 4}`>,
    Volumes {
  eqOn: boolean;
  /** The bands after this many are off. */
  eqCount: number;
  compressorOn: boolean;
  /** 1 to 4. */
  bandCount?: number;
  /** Hz, 10 to 24000. */
  crossover1?: number;
  crossover2?: number;
  crossover3?: number;
  linkMode?: "none" | "all" | "partial";
  /** For a partial link: the percentage of the deepest cut that every channel takes. */
  linkStrength?: number;
  /** For a partial link: each left and right are cut alike. */
  linkPairs?: boolean;
  volumeOn: boolean;
  limiterOn: boolean;
  limiterMode?: "soft" | "hard" | "advanced";
  /** dB, −30 to 0. */
  limiterThreshold?: number;
  /** Milliseconds, 0 to 2.6, for the soft limiter. */
  limiterAttack?: number;
  /** Seconds, 0 to 5. */
  limiterRelease?: number;
  /** dB, 0 to 30, after the advanced limiter. */
  limiterGain?: number;
  limiterLink: boolean;
}

/** Mastering Suite: an EQ, a multiband compressor, a volume for each channel, and a limiter. */
export function masteringSuite(settings: MasteringSuiteSettings): PluginRecord {
  return plugin(unit, settings);
}
