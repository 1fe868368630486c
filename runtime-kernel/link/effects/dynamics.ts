import type { SidechainSettings } from "./sidechain.ts";
import type { LfeSetting } from "./surround.ts";

/** The settings of a Compressor or an Expander. */
export interface DynamicsSettings extends LfeSetting, SidechainSettings {
  /** RMS level in dB, −96.3 to 0. */
  threshold: number;
  /** 1 to 50. */
  ratio: number;
  /** Seconds for a cut to go from 10% to 90% of its depth, 0 to 2. */
  attack: number;
  /** Seconds for a cut to go from 90% back to 10%, 0 to 2. */
  release: number;
  /** dB, −24 to 24. */
  outputGain: number;
  /** Both channels take one gain, from their joint level. */
  channelLink: boolean;
}
