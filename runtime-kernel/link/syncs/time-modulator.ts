import unit from "#unit/modulators/time";
import type { Sync } from "../records.ts";
import { modulator, type ModulatorSettings } from "./modulator.ts";

/** Times are seconds. */
export interface TimeSettings extends ModulatorSettings {
  readonly duration: number;
  /** 0 is endless. */
  readonly loops: number;
  readonly playbackRate: number;
  readonly initialDelay: number;
}

/** A curve's input that is the time since it started. */
export function timeModulator(settings: TimeSettings): Sync {
  return modulator(unit, settings);
}
