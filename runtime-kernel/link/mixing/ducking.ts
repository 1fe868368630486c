import unit from "#unit/mixing/ducking";
import type { CurveShape, Feature } from "../records.ts";

export interface DuckRule {
  /** The ID of the bus that is turned down, which need not be loaded. */
  readonly bus: number;
  /** Voice Volume lowers the sends of that bus's voices too; Bus Volume does not. */
  readonly property: "volume" | "busVolume";
  /** In dB. */
  readonly volume: number;
  readonly fadeOut?: number;
  readonly fadeIn?: number;
  readonly curve?: CurveShape;
}

export interface DuckingSettings {
  readonly rules: readonly DuckRule[];
  /** Seconds from the end of the last sound to the start of the fade back. */
  readonly recovery?: number;
}

/** Turns other buses down while anything plays on this one. */
export function ducking(settings: DuckingSettings): Feature {
  return { kind: "ducking", unit, ...settings };
}
