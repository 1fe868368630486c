import unit from "#unit/effects/parametric-eq";
import { plugin, type PluginRecord } from "../plugin.ts";
import type { BandSettings, BandType } from "./band.ts";
import type { SidechainSettings } from "./sidechain.ts";
import type { LfeSetting } from "./surround.ts";

type BandName = `band${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;

/** `band1RollOff` and so on: 12, 24, 36 or 48 dB an octave, for low-pass and high-pass. */
type RollOffs = { [Name in BandName as `${Name}RollOff`]?: number };

/** For `dynamicEq`: a threshold and the most that the gain moves, in dB, and times in seconds. */
type Dynamics = Partial<
  Record<`${BandName}${"Threshold" | "Range" | "Attack" | "Release"}`, number> &
    Record<`${BandName}Dynamic`, boolean>
>;

/** A band's gain is −24 to 24 dB, and its Q 0.025 to 100. */
export interface ParametricEqSettings
  extends
    LfeSetting,
    BandSettings<BandName, BandType | "resonantLowPass" | "resonantHighPass">,
    RollOffs,
    Dynamics,
    SidechainSettings {
  /** dB, −24 to 24. */
  outputGain: number;
}

/** Wwise Parametric EQ: up to eight filters in series. */
export function parametricEq(settings: ParametricEqSettings): PluginRecord {
  return plugin(unit, settings);
}
